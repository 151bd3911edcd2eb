"""Who sits where: a person or the computer, and how much help each wants."""

from pitlight.games.game import Game
from pitlight.store.settings import PERSON, Settings, help_key, seat_key


class Seats:
    def __init__(self, game: Game, settings: Settings) -> None:
        self._seats = game.seats
        self._settings = settings

    def name(self, seat: int) -> str:
        return self._seats[seat][0]

    def is_person(self, seat: int) -> bool:
        return self._settings.get(seat_key(seat)) == PERSON

    def level(self, seat: int) -> int:
        return int(self._settings.get(seat_key(seat)))

    def help_for(self, seat: int) -> str:
        return self._settings.get(help_key(seat))
