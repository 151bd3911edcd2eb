"""The page's hand: it spares a pointer the fiddly parts of moving pieces, and knows no rule."""

from weakref import WeakKeyDictionary

from pitlight.errors import InputError
from pitlight_sim.physics.field import Piece
from pitlight_sim.physics.tabletop import Tabletop

MOST_SPARES = 60


class HelpingHand:
    def __init__(self, table: Tabletop) -> None:
        self._table = table
        self._origins: WeakKeyDictionary[Piece, int] = WeakKeyDictionary()

    def lift(self, place: int, colour: int, everything: bool) -> None:
        """One piece, of that colour if there is one; or all that the place holds."""
        overlay = self._table.laid
        colours = [piece.colour for piece in overlay.lifting_order(overlay.number(place))]
        if everything or colour not in colours:
            lifted = self._table.lift(place, len(colours if everything else colours[:1]))
        else:
            lifted = self._table.lift(place, 1, colour)
        self._origins.update(dict.fromkeys(lifted, place))

    def drop(self, place: int, everything: bool) -> None:
        """Onto another colour that fills a square, the two change hands. A full hole takes
        nothing: the hand puts back what it holds and lifts that piece instead."""
        table, overlay = self._table, self._table.laid
        room = overlay.room(overlay.number(place))
        if not table.hand:
            return
        if room.pile and not overlay.layout.overflows[place]:
            self.put_back()
            self.lift(place, room.pile[-1].colour, everything=False)
            return
        colour = table.hand[-1].colour
        displaced = [p for p in room.pile if room.cell is not None and p.colour != colour]
        dropped = table.hand[::-1] if everything else table.hand[-1:]
        for piece in displaced:
            self._origins[piece] = place
            table.pick_up(piece)
        for piece in dropped:
            table.put_down(piece, overlay.room(place), table.motion_ms if displaced else 0)

    def fetch_from_supply(self, place: int, colour: int | None) -> None:
        """Put down a piece of that colour, if a supply beside the board has one."""
        overlay = self._table.laid
        for supply, held in overlay.inventory():
            if held == colour and not overlay.layout.capacity[supply]:
                self.lift(supply, held, everything=False)
                self.drop(place, everything=False)
                return

    def choose(self, number: int) -> None:
        """Make that piece the next to drop."""
        self._table.hand.sort(key=lambda piece: piece.number == number)
        self._table.revision += 1

    def take_spare(self, colour: int) -> None:
        if len(self._table.hand) >= MOST_SPARES:
            raise InputError("the hand is full")
        self._table.take_spare(colour)

    def put_back(self) -> None:
        for piece in self._table.hand[::-1]:
            if piece in self._origins:
                self._table.put_down(piece, self._table.laid.room(self._origins[piece]))
            else:
                self._table.put_away(piece)

    def put_away(self) -> None:
        for piece in self._table.hand[:]:
            self._table.put_away(piece)
