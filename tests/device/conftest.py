import pytest

from tests.standin.rig import Rig


@pytest.fixture
def power_up(tmp_path, flashed):
    """Each call pulls the last tray's plug, and starts it again on the same flash."""
    rigs = []

    def start(**options):
        for rig in rigs:
            rig.unplug()
        rigs.append(Rig(tmp_path, **{"seed": len(rigs), "firmware": flashed, **options}))
        return rigs[-1]

    yield start
    for rig in rigs:
        rig.unplug()


@pytest.fixture
def tray(power_up):
    """A new tray. Its fault handler would hide an exception, so none may have been recorded."""
    rig = power_up()
    yield rig
    assert rig.ask("journal.faults()") == ""
