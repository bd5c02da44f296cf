"""The notation of dice in a few lines, for the free roller and the command's help."""

from rules._model.text import _, joined

DICE_HELP = joined(
    [
        _("Such as 2d6+3, d% or (1d8+2)×2"),
        _("4d6kh3 keeps the 3 highest"),
        _("2d20kl1 keeps the lowest"),
        _("3d6! rolls each 6 again and adds it; 3d6!2, twice at most"),
        _("4dF rolls Fate dice"),
    ],
    "\n",
)
