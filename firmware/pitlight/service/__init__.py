"""The builder's tools: checking the board, and calibrating it.

check, calibrate          the two procedures
dialog                    drives one from the menu
console                   drives one from a computer
procedure                 their steps and questions
survey, lines, magnets    the measurements, and what they mean
findings                  how a fault is named
"""
