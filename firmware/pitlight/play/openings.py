"""The positions that a game can begin from, for each number of players and each starter."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pitlight.games.game import Game, State
    from pitlight.play.session import Session
    from pitlight.sensing.reading import Reading


class Openings:
    def __init__(self, game: "Game") -> None:
        self._game = game
        self._starts: list[tuple[State, bytearray]] = []

    def nearest(self, reading: "Reading") -> "State":
        """Of the openings for each number of players, the one most like the pieces."""
        game = self._game
        if not self._starts:
            for players in game.player_counts:
                start = game.start(players, 0)
                self._starts.append((start, game.arrange(start)))
        ranks = []
        for index, (_, counts) in enumerate(self._starts):
            gaps = reading.gaps(counts)
            ranks.append((gaps.misplaced, gaps.missing, index))
        return self._starts[min(ranks)[2]][0]

    def with_starter(self, session: "Session | None", seats_on: int) -> "State | None":
        """A session's opening with a later seat to start. None once it is too late for that."""
        game = self._game
        if session is None or game.rules_pick_starter or session.is_played():
            return None
        seats, mover = game.playing(session.position), session.mover
        if mover not in seats or session.position != game.start(len(seats), seats.index(mover)):
            return None
        return game.start(len(seats), (seats.index(mover) + seats_on) % len(seats))
