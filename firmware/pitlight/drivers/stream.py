"""What the drivers that use PIO and DMA share. All three state machines are in PIO0."""

from rp2 import DMA

from pitlight.viper import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    Channel = Any  # an rp2.DMA, whose stubs lack its attributes

SCAN_MACHINE = const(0)
LED_MACHINE = const(1)
KNOB_MACHINE = const(2)

HALFWORDS = const(1)
BYTES = const(0)

_PIO0_TX_FIFOS = 0x50200010
_PIO0_RX_FIFOS = 0x50200020
_PIO0_RX_REQUESTS = const(4)

# Keeps a driver's buffers from being collected while DMA uses them, even if Ctrl-C orphans it.
_owners: dict[int, object] = {}


def claim(owner: object) -> "Channel":
    channel: Channel = DMA()
    _stop(channel)  # a soft reset frees a channel without stopping it
    _owners[channel.channel] = owner
    return channel


def _stop(channel: "Channel") -> None:
    # Disabled and chained to itself first, or the abort could start the next in a chain.
    channel.ctrl = channel.pack_ctrl(enable=False)
    channel.active(False)


def release(*channels: "Channel") -> None:
    for channel in channels:
        _stop(channel)
        del _owners[channel.channel]
        channel.close()


def feed(channel: "Channel", machine: int, words: int) -> None:
    """Prepare a channel to send words to a state machine."""
    control = channel.pack_ctrl(inc_write=False, treq_sel=machine)
    channel.config(write=_PIO0_TX_FIFOS + 4 * machine, count=words, ctrl=control)


def drain(channel: "Channel", machine: int, target: object, words: int) -> None:
    """Start copying each word that a state machine pushes to one address or buffer."""
    request = _PIO0_RX_REQUESTS + machine
    control = channel.pack_ctrl(inc_read=False, inc_write=False, treq_sel=request)
    source = _PIO0_RX_FIFOS + 4 * machine
    channel.config(read=source, write=target, count=words, ctrl=control, trigger=True)
