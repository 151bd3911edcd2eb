"""All that a mode may look at. Only the runner changes it."""

from pitlight import games
from pitlight.chance import Chance
from pitlight.play.openings import Openings
from pitlight.sensing.reading import Reading
from pitlight.store.settings import PERSON, help_key, seat_key

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from pitlight.games.game import Game
    from pitlight.play.session import Session
    from pitlight.sound import Sound
    from pitlight.store.settings import Settings


class Situation:
    def __init__(
        self, game: "Game", settings: "Settings", sound: "Sound", entropy: "Callable[[], int]"
    ) -> None:
        self.game = game
        self.opponent = games.load_opponent(game)
        self.settings = settings
        self.sound = sound
        self.reading = Reading(game.layout)
        self.openings = Openings(game)
        self.session: Session | None = None
        self.touch_play = settings.get("touch-play") == "on"
        self._entropy = entropy

    def name(self, seat: int) -> str:
        return self.game.seats[seat][0]

    def is_person(self, seat: int) -> bool:
        return self.settings.get(seat_key(seat)) == PERSON

    def level(self, seat: int) -> int:
        return int(self.settings.get(seat_key(seat)))

    def help_for(self, seat: int) -> str:
        return self.settings.get(help_key(seat))

    def chance(self) -> Chance:
        """For the computer's own whims. It is apart from the dice, so it cannot reveal them."""
        return Chance(self._entropy())

    def can_change_starter(self) -> bool:
        return self.openings.with_starter(self.session, 0) is not None
