"""The page's hand: it spares a pointer the fiddly parts of moving pieces."""

from weakref import WeakKeyDictionary

from pitlight.colours import NAMES
from pitlight.errors import InputError
from pitlight_sim.page.asking import may_capture_by_landing, movers_colour
from pitlight_sim.physics.field import Piece
from pitlight_sim.simulation import Simulation

MOST_SPARES = 60
_SWAP_MS = 30  # The sensor must see the place empty, in case both pieces have the same pole.


class HelpingHand:
    def __init__(self, simulation: Simulation) -> None:
        self._simulation = simulation
        self._tabletop = simulation.table
        self._origins: WeakKeyDictionary[Piece, int] = WeakKeyDictionary()

    def lift(self, place: int, colour: int, everything: bool) -> None:
        """Lift all that the place holds, or else one piece, of that colour if there is one."""
        overlay = self._tabletop.laid
        colours = [piece.colour for piece in overlay.lifting_order(overlay.number(place))]
        if everything or colour not in colours:
            lifted = self._tabletop.lift(place, len(colours if everything else colours[:1]))
        else:
            lifted = self._tabletop.lift(place, 1, colour)
        self._origins.update(dict.fromkeys(lifted, place))

    def drop(self, place: int, everything: bool) -> None:
        """A piece that is in the way is lifted first, as the display asks of a real hand.

        A full hole takes nothing: the hand puts back what it holds and lifts that piece instead.
        """
        tabletop, overlay = self._tabletop, self._tabletop.laid
        room = overlay.room(overlay.number(place))
        if not tabletop.hand:
            return
        if room.pile and not overlay.layout.overflows[place]:
            self.put_back()
            self.lift(place, room.pile[-1].colour, everything=False)
            return
        dropped = tabletop.hand[::-1] if everything else tabletop.hand[-1:]
        if captured := self._in_the_way(place, dropped[0].colour):
            self.lift(place, captured.colour, everything=False)
            self._simulation.wait(_SWAP_MS)
        for piece in dropped:
            tabletop.put_down(piece, overlay.room(place))

    def _in_the_way(self, place: int, colour: int) -> Piece | None:
        """Finds a lone piece of another colour that fills the place, or that landing captures."""
        overlay = self._tabletop.laid
        room, present = overlay.room(place), overlay.lifting_order(place)
        if not present or any(piece.colour == colour for piece in present):
            return None
        is_filled = room.cell is not None and bool(room.pile)
        if len(present) == 1:
            return present[0] if is_filled or self._captures(place, colour) else None
        if is_filled:
            raise InputError(f"{len(present)} {NAMES[present[0].colour]} pieces block that square")
        return None

    def _captures(self, place: int, colour: int) -> bool:
        simulation = self._simulation
        return colour == movers_colour(simulation) and may_capture_by_landing(simulation, place)

    def fetch_from_supply(self, place: int) -> None:
        """Put down one of the mover's pieces, if a supply beside the board has one."""
        overlay, colour = self._tabletop.laid, movers_colour(self._simulation)
        for supply, held in overlay.inventory():
            if held == colour and not overlay.layout.capacity[supply]:
                self.lift(supply, held, everything=False)
                self.drop(place, everything=False)
                return

    def choose(self, number: int) -> None:
        """Make that piece the next to drop."""
        self._tabletop.hand.sort(key=lambda piece: piece.number == number)
        self._tabletop.revision += 1

    def take_spare(self, colour: int) -> None:
        if len(self._tabletop.hand) >= MOST_SPARES:
            raise InputError("the hand is full")
        self._tabletop.take_spare(colour)

    def put_back(self) -> None:
        for piece in self._tabletop.hand[::-1]:
            if piece in self._origins:
                self._tabletop.put_down(piece, self._tabletop.laid.room(self._origins[piece]))
            else:
                self._tabletop.put_away(piece)

    def put_away(self) -> None:
        for piece in self._tabletop.hand[:]:
            self._tabletop.put_away(piece)
