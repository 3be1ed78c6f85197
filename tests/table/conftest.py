import pytest

from companion.table.station import Station


@pytest.fixture
def open_station():
    stations = []

    def open_one(**settings):
        stations.append(Station(**{"volume": 0, **settings}))
        return stations[-1]

    yield open_one
    for station in stations:
        station.close()
