import shutil
from dataclasses import fields, is_dataclass

import numpy as np

from agent_mcp.aircraft import cpacs
from agent_mcp.aircraft.geometry import measuring
from agent_mcp.aircraft.geometry.saved_shapes import saved_or_measured
from agent_mcp.disk import paths
from tests.cpacs import samples


def plain(value):
    """The value as nested tuples, which compare exactly."""
    if isinstance(value, np.ndarray):
        return value.shape, value.tobytes()
    if is_dataclass(value):
        return type(value), *(plain(getattr(value, each.name)) for each in fields(value))
    return tuple(map(plain, value)) if isinstance(value, tuple) else value


def never():
    raise AssertionError("it was measured again")


def check_round_trip(path):
    fresh = measuring._measure_shape(cpacs.load(path))
    assert plain(saved_or_measured("one", lambda: fresh)) == plain(fresh)
    assert plain(saved_or_measured("one", never)) == plain(fresh)


def test_a_saved_shape_is_the_measured_one_to_the_last_bit(fresh_home, tmp_path):
    check_round_trip(samples.aircraft_file(tmp_path))


def test_so_is_that_of_every_public_aircraft(fresh_home, public_data):
    for path in (public_data / "cpacs").glob("*.xml"):
        check_round_trip(path)
        shutil.rmtree(paths.solver_cache())


def test_warnings_are_saved_too_and_a_damaged_shape_is_measured_again(fresh_home, tmp_path):
    shape, _ = measuring._measure_shape(cpacs.load(samples.aircraft_file(tmp_path)))
    saved_or_measured("one", lambda: (shape, ("first",)))
    assert saved_or_measured("one", never)[1] == ("first",)
    (saved,) = paths.solver_cache().glob("*/value.json")
    saved.write_bytes(saved.read_bytes().replace(b"first", b"worst"))
    assert saved_or_measured("one", lambda: (shape, ("second",)))[1] == ("second",)


def test_a_cache_that_cannot_be_written_costs_only_time(fresh_home, tmp_path):
    fresh_home.mkdir()
    paths.solver_cache().touch()
    fresh = measuring._measure_shape(cpacs.load(samples.aircraft_file(tmp_path)))
    assert plain(saved_or_measured("one", lambda: fresh)) == plain(fresh)
