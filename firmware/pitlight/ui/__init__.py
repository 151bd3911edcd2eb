"""What people read and press: the buttons, the status rows and the menu."""
