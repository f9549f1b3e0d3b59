"""The line that is handed out compresses, and compression lets no more input in."""

import re
import shutil

import asyncssh
import pytest

from tests.support.ssh import Host, ask
from tui.hosting import limits

pytestmark = pytest.mark.skipif(not shutil.which("ssh"), reason="needs the OpenSSH client")
_IGNORE = 2


@pytest.fixture
def host(tmp_path):
    with Host(tmp_path) as host:
        yield host


def test_the_line_that_is_handed_out_compresses_and_one_without_its_flag_still_works(host):
    line = host.run("ann", "new cruise --seats 2").out.splitlines()[1]
    for flags, method in ((line.split()[1:2], "zlib@openssh.com"), ([], "none")):
        done = host.run("ann", "version", "-v", *flags)
        assert done.out.startswith("jungletable 1.")
        assert re.search(rf"server->client .* compression: {method}", done.err)


def test_no_empty_packet_goes_before_the_output(host):
    assert host.run("ann", "version").status == 0
    done = host.run("ann", "version", "-vvv")
    after_login = done.err.partition("Authenticated to")[2]
    assert "receive packet: type 97" in after_login
    assert f"receive packet: type {_IGNORE}" not in after_login.splitlines()
    assert "SSH2_MSG_IGNORE" not in after_login


async def test_limits_hold_for_what_input_unpacks_to(host):
    async with host.connect("ann", compression_algs=["zlib@openssh.com"]) as connection:
        done = await ask(connection, "import", b" " * (limits.UPLOAD_BYTES + 1))
        assert "The upload is too large" in done.err
        connection.send_packet(_IGNORE, asyncssh.packet.String(bytes(limits.UPLOAD_BYTES)))
        with pytest.raises(asyncssh.Error):
            await ask(connection, "version")
    assert host.run("bo", "version").status == 0
