import pytest

from pyengine.records.dates import iso_date

DATES = {
    "2021-11-03,04": "2021-11-03",
    "2021-11": "2021-11",
    "2021-11,12": "2021-11",
    "2021-11-00": "2021-11",
    "1846": "1846",
    "1846-47": "1846",
    "2021/3/5 10:30": "2021-03-05",
    "2016- 3-26-17-29-36": "2016-03-26",
    "20211103 [10:30]": "2021-11-03",
    "2021年11月3日": "2021-11-03",
    "2021년 11월": "2021-11",
    "03.11.2021": "2021",
    "last week": "",
}


@pytest.mark.parametrize(("text", "date"), DATES.items())
def test_a_date_is_as_exact_as_the_record_gives_it(text, date):
    assert iso_date(text) == date
