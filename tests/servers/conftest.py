import itertools
from contextlib import ExitStack

import pytest

from harness.lotse import REPOSITORY, Lotse, find_command
from harness.matrix_user import User
from harness.replay import Replay
from harness.servers import PASSWORD, Synapse
from harness.telegram import Telegram

SHARED_DATA = REPOSITORY.parent / "shared/data"
account_numbers = itertools.count(1)


@pytest.fixture(scope="session")
def command():
    try:
        return find_command("debug")
    except FileNotFoundError as error:
        pytest.exit(str(error), returncode=1)


@pytest.fixture(scope="session")
def public_data():
    """Finds maps and recordings that are not ours to put in the repository."""

    def find(name):
        if not (SHARED_DATA / name).exists():
            pytest.skip(f"../shared/data/{name} is missing")
        return SHARED_DATA / name

    return find


@pytest.fixture
def install(command, tmp_path_factory):
    """Makes installations. Their logs are shown with a failure."""
    made = []

    def make(settings):
        made.append(Lotse(command, tmp_path_factory.mktemp("lotse"), settings))
        return made[-1]

    yield make
    for lotse in made:
        lotse.kill()
        print(lotse.log()[-6000:])
    assert not any("ERROR a fault at" in lotse.log() for lotse in made), "Lotse panicked"


@pytest.fixture
def telegram():
    with Telegram() as server:
        yield server


@pytest.fixture
def replay(public_data):
    with Replay(public_data("services")) as server:
        yield server


@pytest.fixture(scope="session")
def synapse(tmp_path_factory):
    with Synapse(tmp_path_factory.mktemp("synapse")) as server:
        yield server


@pytest.fixture
def person(synapse, tmp_path):
    """Makes Matrix users."""
    with ExitStack() as stack:

        def make():
            user = User(synapse, f"person{next(account_numbers)}", tmp_path)
            stack.callback(user.close)
            return user

        yield make


@pytest.fixture
def bot_id(synapse):
    return synapse.add_account(f"bot{next(account_numbers)}")


@pytest.fixture
def bot(install, synapse, bot_id):
    """An installation with a Matrix account of its own, not yet started."""
    return install({"matrix.homeserver": synapse.url, "matrix.user": bot_id, "matrix.password": PASSWORD})
