# docs/operating.md has the steps. The settings and secrets are in /etc/lotse on the host, owned by user 10001.
name: lotse

services:
  lotse:
    image: lotse
    pull_policy: never
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    restart: unless-stopped
    init: true
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    ulimits:
      core: 0
    tmpfs: [/tmp]
    volumes:
      - /etc/lotse:/etc/lotse:ro
      - data:/var/lib/lotse
    # With `telegram.webhook_listen = "0.0.0.0:8443"` and `health.listen = "0.0.0.0:9100"`:
    # ports: ["127.0.0.1:8443:8443", "127.0.0.1:9100:9100"]

  # With `llm.provider = "ollama"` and `llm.base_url = "http://ollama:11434/v1"`.
  ollama:
    profiles: [ollama]
    image: ollama/ollama:0.24.0
    restart: unless-stopped
    volumes:
      - models:/root/.ollama

volumes:
  data:
  models:
