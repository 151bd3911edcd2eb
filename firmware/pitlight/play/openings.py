"""Where the next game begins: how many play, who starts, or how a match goes on."""

from pitlight.games.game import NOBODY, State
from pitlight.store.settings import COIN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pitlight.play.table import Table


class Openings:
    def __init__(self, table: "Table") -> None:
        self.afresh = False  # a match that is undecided has been given up
        self._table = table
        self.forget()

    def forget(self) -> None:
        """The rules have changed."""
        self._starts: list[tuple[State, bytearray]] = []

    def in_match(self) -> State | None:
        """Where the next game starts, if a finished one leaves a match undecided."""
        session = self._table.session
        if session and session.mover == NOBODY and not self.afresh:
            return session.game.next_game(session.position, session.resigned)
        return None

    def nearest(self) -> State:
        """Of the openings for each number of players, the one most like the pieces."""
        table = self._table
        game = table.game
        if table.touch_play:
            several = len(game.player_counts) > 1
            return game.start(int(table.settings.get("players")) if several else 2, 0)
        if not self._starts:
            starts = [game.start(players, 0) for players in game.player_counts]
            self._starts = [(start, game.arrange(start)) for start in starts]
        ranks = []
        for index, (_, counts) in enumerate(self._starts):
            gaps = table.reading.gaps(counts)
            ranks.append((gaps.misplaced, gaps.missing, index))
        return self._starts[min(ranks)[2]][0]

    def first_position(self, opening: State) -> tuple[State, bool]:
        """For the players of an opening; and whether a coin picked who starts."""
        table, position = self._table, self.in_match()
        if position is not None:
            return position, False
        game = table.game
        names = [table.seats.name(seat).lower() for seat in game.playing(opening)]
        starts = COIN if game.rules_pick_starter else table.settings.get("starts")
        tossed = starts not in names and not game.rules_pick_starter
        first = names.index(starts) if starts in names else 0
        return game.start(len(names), table.chance().below(len(names)) if tossed else first), tossed

    def is_unplayed(self) -> bool:
        """True until the first roll or move."""
        session = self._table.session
        return session is None or not (session.entry.moves or session.roll)

    def with_starter(self, seats_on: int) -> State | None:
        """This game's opening with a later seat to start. None once it is too late for that."""
        session, game = self._table.session, self._table.game
        if session is None or game.rules_pick_starter or not self.is_unplayed():
            return None
        seats, mover = game.playing(session.position), session.mover
        if mover not in seats or session.position != game.start(len(seats), seats.index(mover)):
            return None
        return game.start(len(seats), (seats.index(mover) + seats_on) % len(seats))

    def can_change_starter(self) -> bool:
        return self.with_starter(0) is not None
