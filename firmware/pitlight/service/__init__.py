"""The builder's tools: checking the board, and calibrating it.

check, calibrate                the two procedures
dialog                          drives one from the menu
console                         drives one from a computer
procedure, meter                steps, questions and measurements
survey, lines, placing, codes   what the measurements mean
findings                        how a fault is named
"""
