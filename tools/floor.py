"""The least that a PySide6 and pydantic sheet costs: 40 models and a window of 150 widgets.

It prints the clock once it is painted or, with `--repaint`, the median milliseconds of a full repaint.
"""

import sys
import time

from pydantic import create_model
from PySide6.QtWidgets import QApplication, QGridLayout, QLabel, QSpinBox, QWidget


def main() -> None:
    for number in range(40):
        create_model(f"Model{number}", **{f"field{each}": (int, 0) for each in range(8)})()  # type: ignore[call-overload]
    app, window = QApplication([]), QWidget()
    grid = QGridLayout(window)
    for number in range(75):
        line, pair = divmod(number, 5)
        grid.addWidget(QLabel(f"Talent {number}"), line, 2 * pair)
        grid.addWidget(QSpinBox(), line, 2 * pair + 1)
    window.resize(1366, 768)
    window.show()
    while not window.windowHandle().isExposed():  # Qt paints as it takes that event
        app.processEvents()
    if "--repaint" in sys.argv:
        times = []
        for _each in range(200):
            start = time.perf_counter()
            window.repaint()
            times.append(time.perf_counter() - start)
        print(sorted(times)[len(times) // 2] * 1000)
    else:
        print(time.monotonic())


main()
