"""How people write units and numbers."""

# Each of these is known in any letter case, with the plurals that are listed.
_ANY_CASE = {
    "nautical_mile": "nmi|nmis|n.mi|n mi|n miles|nautical mile|nautical miles|nautical_mile"
    "|nautical-mile|naut mi|naut miles|nautical",
    "mile": "mi|mile|miles|statute mile|statute miles",
    "kilometer": "km|kms|kilometer|kilometers|kilometre|kilometres",
    "meter": "meter|meters|metre|metres",
    "centimeter": "cm|centimeter|centimeters|centimetre|centimetres",
    "millimeter": "mm|millimeter|millimeters|millimetre|millimetres",
    "micrometer": "um|μm|micron|microns|micrometer|micrometers|micrometre|micrometres",
    "nanometer": "nanometer|nanometers|nanometre|nanometres",
    "angstrom": "å|angstrom|angstroms|ångström",
    "foot": "ft|foot|feet",
    "kilofoot": "kft|kfeet",
    "inch": "inch|inches",
    "kilogram": "kg|kgs|kilo|kilos|kilogram|kilograms|kilogramme|kilogrammes",
    "gram": "gram|grams",
    "metric_ton": "tonne|tonnes|ton|tons|metric ton|metric tons|metric tonne|metric tonnes",
    "US_ton": "short ton|short tons|us ton|us tons",
    "UK_ton": "long ton|long tons",
    "pound": "lb|lbs|lbm|pound|pounds",
    "kilopound": "klb|klbs|klbm",
    "force_pound": "lbf|lb-f|lb_f|pound-force|pounds-force|pound force|pounds force",
    "kip": "klbf|kip|kips",
    "force_kilogram": "kgf",
    "newton": "newton|newtons",
    "kilonewton": "kilonewton|kilonewtons",
    "newton*meter": "newton metre|newton metres|newton meter|newton meters",
    "degree": "°|º|deg|degs|degree|degrees",
    "radian": "rad|radian|radians",
    "milliradian": "mrad|milliradian|milliradians",
    "percent": "%|percent|per cent|pct",
    "microsecond": "μs|usec|microsecond|microseconds",
    "millisecond": "msec|millisecond|milliseconds",
    "second": "sec|secs|second|seconds",
    "minute": "min|mins|minute|minutes",
    "hour": "h|hr|hrs|hour|hours",
    "day": "day|days",
    "week": "week|weeks",
    "month": "month|months",
    "year": "year|years",
    "knot": "kt|kts|knot|knots|ktas",
    "kilometer/hour": "kph|kmh",
    "mile/hour": "mph",
    "foot/minute": "fpm",
    "rpm": "rpm",
    "hertz": "hz|hertz",
    "kilohertz": "khz|kilohertz",
    "megahertz": "megahertz",
    "volt": "volt|volts",
    "kilovolt": "kv|kilovolt|kilovolts",
    "millivolt": "millivolt|millivolts",
    "kiloelectron_volt": "kev",
    "ampere": "amp|amps|ampere|amperes",
    "milliampere": "milliamp|milliamps|milliampere|milliamperes",
    "picoampere": "picoamp|picoamps",
    "nanoampere": "nanoamp|nanoamps",
    "watt": "watt|watts",
    "kilowatt": "kw|kilowatt|kilowatts",
    "megawatt": "megawatt|megawatts",
    "milliwatt": "milliwatt|milliwatts",
    "millijoule": "millijoule|millijoules",
    "megajoule": "megajoule|megajoules",
    "ohm": "ohm|ohms|ω",
    "horsepower": "hp|shp",
    "kelvin": "kelvin",
    "degree_Celsius": "°c|° c|ºc|℃|degc|deg c|degrees c|celsius|degrees celsius",
    "degree_Fahrenheit": "°f|° f|degf|deg f|degrees f|fahrenheit|degrees fahrenheit",
    "degree_Rankine": "°r|degr|rankine",
    "pascal": "pascal|pascals",
    "megapascal": "megapascal|megapascals",
    "bar": "bar",
    "millibar": "mbar",
    "psi": "psi",
    "torr": "torr",
    "atmosphere": "atm",
    "liter": "liter|liters|litre|litres",
    "milliliter": "ml",
    "liter/minute": "lpm",
    "gallon": "gal|gallon|gallons",
    "pixel": "px|pixel|pixels",
    "megabyte": "mb",
    "gigabyte": "gb",
}
_PREFIXES = {
    "p": "pico",
    "n": "nano",
    "u": "micro",
    "µ": "micro",
    "μ": "micro",
    "m": "milli",
    "": "",
    "k": "kilo",
    "M": "mega",
    "G": "giga",
}
_SYMBOLS = {
    "m": "meter",
    "g": "gram",
    "s": "second",
    "N": "newton",
    "Pa": "pascal",
    "J": "joule",
    "W": "watt",
    "V": "volt",
    "A": "ampere",
    "Hz": "hertz",
    "eV": "electron_volt",
    "L": "liter",
    "rad": "radian",
}

ANY_CASE: dict[str, tuple[str, ...]] = {
    **{spelling: (unit,) for unit, listed in _ANY_CASE.items() for spelling in listed.split("|")},
    "nm": ("nautical_mile", "nanometer"),
    "kn": ("kilonewton", "knot"),
    "t": ("metric_ton",),
}
"""The readings of a spelling in lower case, likeliest first."""

EXACT_CASE: dict[str, tuple[str, ...]] = {
    **{
        prefix + symbol: (prefix_name + unit,)
        for prefix, prefix_name in _PREFIXES.items()
        for symbol, unit in _SYMBOLS.items()
        if prefix + symbol != "Grad"  # It is German for degrees, and nobody's gigaradian.
    },
    "nm": ("nanometer", "nautical_mile"),
    "Nm": ("nautical_mile", "newton*meter"),
    "kn": ("knot", "kilonewton"),
    "T": ("metric_ton", "tesla"),
    **{f"{prefix}T": (f"{_PREFIXES[prefix]}tesla",) for prefix in "nuµμm"},
    "K": ("kelvin",),
    "C": ("degree_Celsius",),
    "hPa": ("hectopascal",),
    "daN": ("decanewton",),
}
"""Spellings whose letter case matters. These come first."""

NUMBER_WORDS = {
    **dict(
        zip(
            "zero one two three four five six seven eight nine ten eleven twelve thirteen "  # noqa: SIM905
            "fourteen fifteen sixteen seventeen eighteen nineteen".split(),
            range(20),
            strict=True,
        )
    ),
    "twenty": 20,
    "thirty": 30,
    "forty": 40,
    "fifty": 50,
    "sixty": 60,
    "seventy": 70,
    "eighty": 80,
    "ninety": 90,
}
NAMED_VALUES = {
    r"(?<=at )sea[ -]level\b(?![ -]static)"
    r"|(?<!above )(?<!mean )\bsea[ -]level(?= *(?:[,.;?]|$))": "FL0",
    r"\bhalf an hour\b": "30 min",
    r"\b(?:an|one) hour\b": "1 h",
    r"(?<=for )(?:a|one) minute\b": "1 min",
    r"\bhalf a percent\b": "0.5%",
    r"(?<=[0-9]):1\b(?![.,][0-9])": "",
    r"\b([0-9]{2,}) ?[x×] ?\1\b": r"\1",
    r"\b[2-9](?: ?[x×] ?|[ -]by[ -])[2-9] (?=[a-z]{4})": "",
}
FRACTION_WORDS = {"half": 2, "third": 3, "quarter": 4, "fifth": 5, "eighth": 8, "tenth": 10}
MULTIPLIER_WORDS = {"hundred": 100, "thousand": 1000, "million": 10**6, "billion": 10**9}
