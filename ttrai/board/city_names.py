"""The other names that well-known cities go by, on whichever map they stand."""

from collections.abc import Iterable, Mapping
from functools import cache

from ttrai.names import Names, fold

_SAME_CITY = (
    ("Atlanta", "ATL"),
    ("Kansas City", "KC"),
    ("Las Vegas", "Vegas", "LV"),
    ("Los Angeles", "LA"),
    ("New Orleans", "NOLA"),
    ("New York", "NYC", "NY", "New York City"),
    ("Oklahoma City", "OKC", "Oklahoma"),
    ("Saint Louis", "STL"),
    ("Salt Lake City", "SLC", "Salt Lake"),
    ("San Francisco", "SF", "San Fran"),
    ("Sault St. Marie", "SSM", "Sault", "The Soo"),
    ("Washington", "DC", "Washington DC"),
    ("Angora", "Ankara"),
    ("Athina", "Athens", "Athinai"),
    ("Bruxelles", "Brussels", "Brussel"),
    ("Bucuresti", "Bucharest"),
    ("Constantinople", "Istanbul"),
    ("Danzig", "Gdansk"),
    ("Frankfurt", "Frankfurt am Main"),
    ("Kharkov", "Kharkiv"),
    ("Kobenhavn", "Copenhagen", "Koebenhavn"),
    ("Kyiv", "Kiev"),
    ("Lisboa", "Lisbon"),
    ("Marseille", "Marseilles"),
    ("Moskva", "Moscow"),
    ("Munchen", "Munich", "Muenchen"),
    ("Pamplona", "Iruña"),
    ("Petrograd", "St. Petersburg", "Sankt Peterburg", "Leningrad"),
    ("Roma", "Rome"),
    ("Rostov", "Rostov-on-Don"),
    ("Sevastopol", "Sebastopol"),
    ("Smyrna", "Izmir"),
    ("Sofia", "Sofiya"),
    ("Venezia", "Venice"),
    ("Warszawa", "Warsaw"),
    ("Wien", "Vienna"),
    ("Wilno", "Vilnius", "Vilna"),
    ("Zagrab", "Zagreb"),
    ("Zurich", "Zuerich", "Zurigo"),
    ("Alborg", "Aalborg"),
    ("Andalsnes", "Aandalsnes"),
    ("Arhus", "Aarhus"),
    ("Goteborg", "Gothenburg", "Goeteborg"),
    ("Helsinki", "Helsingfors"),
    ("Honningsvag", "Honningsvaag"),
    ("Kajaani", "Kajana"),
    ("Lahti", "Lahtis"),
    ("Norrkoping", "Norrkoeping"),
    ("Orebro", "Oerebro"),
    ("Ostersund", "Oestersund"),
    ("Oulu", "Uleaborg"),
    ("Tallinn", "Reval"),
    ("Tampere", "Tammerfors"),
    ("Tornio", "Tornea"),
    ("Tromso", "Tromsoe"),
    ("Turku", "Abo"),
    ("Umea", "Umeaa"),
    ("Vaasa", "Vasa"),
    ("Basel", "Basle", "Bale", "Basilea"),
    ("Bern", "Berne", "Berna"),
    ("Brig", "Brigue"),
    ("Chur", "Coire", "Coira"),
    ("Delemont", "Delsberg"),
    ("Fribourg", "Freiburg"),
    ("Geneve", "Geneva", "Genf", "Ginevra"),
    ("La Chaux-de-Fonds", "Chaux-de-Fonds"),
    ("Luzern", "Lucerne", "Lucerna"),
    ("Neuchatel", "Neuenburg"),
    ("Pfaffikon", "Pfaeffikon"),
    ("Schaffhausen", "Schaffhouse"),
    ("Sion", "Sitten"),
    ("Solothurn", "Soleure"),
    ("St. Gallen", "Sankt Gallen", "St. Gall"),
    ("Yverdon", "Yverdon-les-Bains"),
    ("Zug", "Zoug"),
)


@cache
def _usual_names() -> Mapping[str, tuple[str, ...]]:
    return {fold(name): names for names in _SAME_CITY for name in names}


def other_names(cities: Mapping[str, Iterable[str]]) -> dict[str, str]:
    """Each other name with its city, from the cities of a map and the other names that it gives them.

    The map's own come first, and a name that would fit two of its cities is left out.
    """
    own = {other: city for city, others in cities.items() for other in others}
    taken = {fold(name) for name in (*cities, *own)}
    fitting: dict[str, list[str]] = {}
    for city in cities:
        for other in _usual_names().get(fold(city), ()):
            if fold(other) not in taken:
                fitting.setdefault(other, []).append(city)
    return own | {other: found[0] for other, found in fitting.items() if len(found) == 1}


def city_lookup(cities: Mapping[str, Iterable[str]]) -> Names[str]:
    """For finding the exact name of a city by any of its names."""
    return Names("city", {city: city for city in cities}, other_names(cities), only_slips=True)
