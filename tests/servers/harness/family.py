"""What a parent types to register a child. The people are made up."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Family:
    child: str = "Jonas Brändli"
    needs: str = ""
    language: str = "de"
    parent: str = "Käthi Brändli"
    email: str = "kaethi@example.org"

    def messages(self) -> list[str]:
        """One for each step, from the wish to register to the yes."""
        wish, born, booking, no_needs, yes = {
            "de": ("Ich würde gern mein Kind anmelden", "21.09.2023", "drinnen am Donnerstag", "nein", "Ja"),
            "en": ("I'd like to register my child", "21 September 2023", "indoor on Thursday", "no", "Yes"),
        }[self.language]
        contact = f"{self.parent}, Mühleweg 12, 8600 Dübendorf, 078 555 21 43, {self.email}"
        return [wish, self.child, born, booking, self.needs or no_needs, contact, "Reto Zürcher, 076 555 87 65", yes]
