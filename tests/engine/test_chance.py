import itertools
import json
from collections import Counter

import pytest

from companion.engine.chance import Chance, die_chance, draw, new_seed
from companion.engine.events import Event

# What a fair source exceeds once in a thousand tries, by degrees of freedom.
CHI_SQUARE_LIMIT = {1: 10.8, 5: 20.5, 23: 49.7, 35: 66.6}


def looks_fair(samples, outcomes):
    counts = Counter(samples)
    expected = counts.total() / outcomes
    chi_square = sum((count - expected) ** 2 / expected for count in counts.values())
    return len(counts) == outcomes and chi_square < CHI_SQUARE_LIMIT[outcomes - 1]


def roll(seed, seat=0, number=0):
    return draw(seed, die_chance(seat, number)).value


def shuffled(seed, names):
    pile, order = [Event("card", name) for name in names], []
    while pile:
        order.append(draw(seed, Chance("pile", "pile", tuple(pile))))
        pile.remove(order[-1])
    return tuple(card.value for card in order)


def test_the_measure_sees_a_loaded_die():
    assert not looks_fair([roll(seed) for seed in range(6000)] + [6] * 300, 6)


@pytest.mark.parametrize("rolls", [lambda n: roll(n), lambda n: roll(1, number=n)], ids=["games", "turns"])
def test_the_die_is_fair(rolls):
    assert looks_fair(map(rolls, range(6000)), 6)


def test_a_roll_says_nothing_of_the_next_or_of_another_seat():
    assert looks_fair(((roll(1, 0, 2 * n), roll(1, 0, 2 * n + 1)) for n in range(3600)), 36)
    assert looks_fair(((roll(1, 0, n), roll(1, 1, n)) for n in range(3600)), 36)


def test_every_order_of_a_deck_is_as_likely():
    assert looks_fair((shuffled(seed, "abcd") for seed in range(4800)), 24)


def test_a_deck_is_one_shuffle_however_it_is_listed_and_whatever_has_left_it():
    assert len({shuffled(5, names) for names in itertools.permutations("abcd")}) == 1
    assert shuffled(5, "abcdef") == tuple(name for name in shuffled(5, "abcdefgh") if name < "g")


def test_seeds_differ_and_survive_a_reader_that_has_only_floats():
    seeds = [new_seed() for _ in range(50)]
    assert len(set(seeds)) == 50
    assert json.loads(json.dumps(seeds), parse_int=float) == seeds


def test_a_seed_gives_the_rolls_that_saved_games_count_on():
    assert [roll(7, number=number) for number in range(12)] == [5, 4, 4, 4, 1, 4, 2, 1, 5, 5, 3, 6]
