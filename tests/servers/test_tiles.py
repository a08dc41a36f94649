"""Maps on a stand-in for a tile server, asked as OpenStreetMap's tile policy wants."""

import struct
import zlib

from harness.loopback import Response, WebServer


def plain_tile():
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    rows = (b"\0" + b"\xcd\xeb\xb0" * 256) * 256
    head = struct.pack(">IIBBBBB", 256, 256, 8, 2, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", head) + chunk(b"IDAT", zlib.compress(rows)) + chunk(b"IEND", b"")


def test_only_the_tiles_of_one_map_are_fetched_once_and_under_our_name(install):
    asked = []

    def tiles(request):
        asked.append(request)
        return Response(200, plain_tile(), "image/png")

    def picture(lotse, user):
        chat = lotse.chat()
        turn = chat.say_all(["2 days in Rome in May", "yes"], user)
        chat.close()
        [name] = [file for file in turn["files"] if file.endswith(".png")]
        return (lotse.folder / name).read_bytes()

    with WebServer(tiles) as server:
        lotse = install({"services.tiles": server.url + "/{z}/{x}/{y}.png"})
        first, again = picture(lotse, "a"), picture(lotse, "b")

    assert first == again != picture(install({}), "c")
    paths = [request.path for request in asked]
    assert 4 <= len(paths) == len(set(paths)) <= 36
    assert len({path.split("/")[1] for path in paths}) == 1
    assert all(request.headers["user-agent"].startswith("lotse/") for request in asked)
