"""Objects' names with their articles."""

import re

from companion.words import N_, _, language

_FEMININE = """théière clé couronne bague guitare trompette voiture fusée pomme banane fraise carotte glace
pizza sucette chaussure robe bougie cloche chaise cuillère télé fleur brosse"""
_MASCULINE = """réveil parapluie tambour nounours fromage cerf-volant vélo avion train bateau tracteur gâteau
chapeau crayon livre cadeau marteau balai lit ballon"""
_PLURAL = "lunettes chaussettes ciseaux glasses socks scissors grapes"
_MASS = {"raisin": "du"}
_HAS_ARTICLE = re.compile(r"(?:(?:le|la|les|un|une|des|du|mon|ma|mes|the|an?|my|some) |l['’])", re.I)


def with_article(name: str, definite: bool) -> str:
    """A French name whose gender is not known is made the name of a card."""
    if not name.strip():
        return _(N_("this treasure") if definite else N_("a treasure"))
    noun = name.split()[0].lower()
    if _HAS_ARTICLE.match(name):
        return name
    if language() != "fr":
        an = "some" if noun in _PLURAL.split() else "an" if noun[0] in "aeiou" else "a"
        return f"{'the' if definite else an} {name}"
    for nouns, the, a in ((_FEMININE, "la ", "une"), (_MASCULINE, "le ", "un"), (_PLURAL, "les ", "des")):
        if noun in nouns.split():
            return f"{a} {name}" if not definite else f"l’{name}" if noun[0] in "aeiou" else the + name
    return f"{'le' if definite else _MASS[noun]} {name}" if noun in _MASS else f"la carte {name}"
