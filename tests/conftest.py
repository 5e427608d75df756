import json

import pytest
from click.testing import CliRunner

from ttrai_service.cli import main


@pytest.fixture
def run_ttrai():
    """Runs the command line in process. `stdin` is bytes, text, or something to send as JSON."""

    def run(*arguments, stdin=None):
        text = stdin if stdin is None or isinstance(stdin, bytes | str) else json.dumps(stdin)
        return CliRunner().invoke(main, [str(one) for one in arguments], input=text, catch_exceptions=False)

    return run
