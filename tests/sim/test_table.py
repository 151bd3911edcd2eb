"""Pieces in dimples, trays, stacks and the hand."""

import random
from collections import Counter

import pytest

from pitlight import games, grid
from pitlight.colours import GREEN, PURPLE, RED, WHITE
from pitlight.errors import InputError
from pitlight_host.inventory import inventory
from pitlight_sim.physics.field import Leg
from pitlight_sim.physics.magnet import Attitude
from support.sim import BareTable


def laid(name, position=None, **rules):
    game, table = games.load(name, rules), BareTable(name)
    state = game.parse(position) if position else game.start(game.player_counts[-1], 0)
    table.set_up(inventory(game, state))
    return table


def sensed(table, place):
    felt = table.felt_mt(place)
    return int((felt > 10).sum()), int((felt < -10).sum())


@pytest.mark.parametrize("name", games.names())
def test_the_field_shows_the_overlay_code_and_the_opening_position(name):
    game, table = games.load(name), laid(name)
    poles = tuple(int(table.field.total_mt[cell] < 0) for cell in grid.CODE_CELLS)
    assert poles == grid.code_poles(games.module(name).OVERLAY_CODE)
    counts = game.arrange(game.start(game.player_counts[-1], 0))
    for place, capacity in enumerate(game.layout.capacity):
        expected = tuple(min(count, capacity) for count in counts[2 * place : 2 * place + 2])
        assert sensed(table, place) == expected


def test_a_whole_handful_lands_within_80_ms_but_not_at_once():
    table = laid("mancala", "16,0,0,0,0,0/0/32,0,0,0,0,0/0 A")
    table.lift("1", 16)
    table.wait(300)
    table.drop("2", 16)
    table.wait(20)
    assert sensed(table, "2") == (0, 0)
    table.wait(60)
    assert sensed(table, "2") == (16, 0) and not table.field.moving


def test_a_full_place_spills_into_its_tray_and_a_lift_empties_the_tray_first():
    table = laid("mancala", "15,3,0,0,0,0/0/30,0,0,0,0,0/0 A")
    table.lift("2", 3)
    assert [table.site_of(p).cell is None for p in table.drop("1", 3)] == [False, True, True]
    for expected in (16, 16, 15):
        table.lift("1")
        table.wait(300)
        assert sensed(table, "1") == (expected, 0)


def test_purple_comes_up_last_and_goes_down_first_unless_a_colour_is_named():
    table = laid("mancala", purple="yes")
    assert [piece.colour for piece in table.lift("6", 4)] == [WHITE, WHITE, WHITE, PURPLE]
    assert [piece.colour for piece in table.drop("6", 1, WHITE) + table.drop("6")] == [
        WHITE,
        PURPLE,
    ]
    assert table.lift("12", 1, PURPLE)[0].colour == PURPLE


def test_a_dimple_emptied_out_of_turn_is_refilled_from_the_tray():
    table = laid("mancala", "18p,0,0,0,0,0/0/30p,0,0,0,0,0/0 A", purple="yes")
    assert sensed(table, "1") == (15, 1)
    table.lift("1", 1, PURPLE)
    table.wait(300)
    assert sensed(table, "1") == (16, 0)


def test_a_stacked_piece_adds_little_and_falls_when_the_one_below_goes():
    table = laid("pachisi", "R:-,-,-,3/G:-,-,-,- R 0")
    (alone,) = table.felt_mt("3")
    table.lift("G")
    table.drop("3")
    table.wait(300)
    assert 0.02 < 1 - table.felt_mt("3")[0] / alone < 0.2
    table.lift("3", 1, RED)
    table.wait(300)
    assert sensed(table, "3") == (0, 1) and table.laid.inventory()[3, GREEN] == 1


def test_each_overlay_keeps_its_own_pieces():
    table = laid("mancala")
    table.lift("1", 2)
    table.drop("A", 2)
    table.lay("backgammon")
    assert not table.laid.inventory()
    table.lay(None)
    assert abs(table.field.total_mt).max() < 1e-9
    table.lay("mancala")
    assert (sensed(table, "1"), sensed(table, "A")) == ((2, 0), (2, 0))


def test_a_piece_can_be_knocked_over_weakened_and_picked_up_again():
    table = laid("pachisi", "R:-,-,-,3/G:-,-,-,- R 0")
    (piece,) = table.laid.lifting_order(3)
    table.weaken(piece, 0.4)
    assert 6 < table.felt_mt("3")[0] < 10
    table.carry(piece, [Leg(piece.pose._replace(attitude=Attitude.ON_SIDE), 50)])
    table.wait(100)
    assert table.loose == [piece] and abs(table.felt_mt("3")[0]) < 0.5
    table.pick_up(piece)
    table.drop("4")
    table.wait(200)
    assert not table.loose and table.felt_mt("4")[0] > 6


def test_too_few_pieces_is_refused_and_moves_nothing():
    table = laid("mancala")
    with pytest.raises(InputError, match="place 1 holds 4 pieces, not 5"):
        table.lift("1", 5)
    with pytest.raises(InputError, match="the hand holds no purple pieces"):
        table.drop("1", 1, PURPLE)
    assert not table.hand and not table.field.moving


@pytest.mark.parametrize("name", games.names())
def test_hurried_hands_lose_no_piece_and_leave_each_where_the_books_say(name):
    chance, table = random.Random(name), laid(name)
    kit = Counter(piece.colour for site in table.laid.all_sites() for piece in site.pile)
    for _ in range(150):
        if table.hand and chance.random() < 0.5:
            table.drop(chance.randrange(4), chance.randint(1, len(table.hand)))
        elif held := list(table.laid.inventory().items()):
            (place, colour), count = chance.choice(held)
            table.lift(place, chance.randint(1, count), colour)
        table.wait(chance.choice([0, 5, 40]))
    table.wait(60_000)
    assert all(piece.pose is None for piece in table.hand)
    for site in table.laid.all_sites():
        assert [p.pose for p in site.pile] == [table.seat(site, n) for n in range(len(site.pile))]
        kit -= Counter(piece.colour for piece in site.pile)
    assert kit == Counter(piece.colour for piece in table.hand)
