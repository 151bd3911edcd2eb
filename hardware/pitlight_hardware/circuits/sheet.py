"""A SKiDL circuit made from the parts in `parts`, so that it needs no symbol library."""

import importlib
import logging
from collections.abc import Mapping
from contextlib import chdir
from logging.handlers import BufferingHandler
from tempfile import TemporaryDirectory
from unittest.mock import patch

from pitlight_hardware.circuits.netlist import GROUND, Component, Netlist
from pitlight_hardware.circuits.parts import Kind

# On import SKiDL opens log files where it stands, and warns of libraries that are not used here.
with TemporaryDirectory() as _scratch, chdir(_scratch):
    logging.disable(logging.WARNING)
    import skidl

    skidl.logger.stop_log_file_output()
    logging.setLoggerClass(logging.Logger)
    logging.disable(logging.NOTSET)

# SKiDL notes the call stack of each new part and net, which takes nine tenths of its time.
importlib.import_module("skidl.circuit").get_skidl_trace = list  # type: ignore[attr-defined]

OPEN = None
_MOST_FINDINGS = 10_000


class Sheet:
    def __init__(self, name: str) -> None:
        self.block = ""
        self._name = name
        self._circuit = skidl.Circuit()
        self._nets: dict[str, skidl.Net] = {}
        self._parts: list[tuple[skidl.Part, Kind, str, str]] = []

    def _net(self, name: str) -> skidl.Net:
        if name not in self._nets:
            self._nets[name] = skidl.Net(name, circuit=self._circuit)
        return self._nets[name]

    def powered(self, *names: str) -> None:
        """Tell the check that these nets are fed through a connector, fuse or switch."""
        for name in names:
            self._net(name).drive = skidl.POWER

    def add(
        self, reference: str, kind: Kind, nets: Mapping[str, str | None], label: str = ""
    ) -> None:
        """Join pins, by name, to nets. The check reports any pin that is not joined or OPEN."""
        pins = [
            skidl.Pin(num=pin.number, name=pin.name, func=skidl.Pin.types[pin.role])
            for pin in kind.pins
        ]
        part = skidl.Part(
            name=kind.value, tool=skidl.SKIDL, pins=pins, ref=reference, circuit=self._circuit
        )
        for pin_name, net in nets.items():
            named = [pin for pin in part.pins if pin.name == pin_name]
            if not named:
                raise KeyError(f"{reference} has no pin {pin_name}")
            for pin in named:
                pin.connect(self._circuit.NC if net is OPEN else self._net(net))
        self._parts.append((part, kind, self.block, label))

    def between(
        self, reference: str, kind: Kind, first: str, second: str = GROUND, label: str = ""
    ) -> None:
        self.add(reference, kind, {"1": first, "2": second}, label)

    def _findings(self) -> tuple[str, ...]:
        log = BufferingHandler(_MOST_FINDINGS)
        log.setLevel(logging.WARNING)
        with patch.object(skidl.logger.erc_logger, "handlers", [log]):
            self._circuit.ERC()
        return tuple(sorted(record.getMessage() for record in log.buffer))

    def finish(self) -> Netlist:
        """Run the electrical rules check and read the connections back from SKiDL."""
        components = tuple(
            Component(
                part.ref,
                kind,
                block,
                label,
                {str(pin.num): pin.net.name for pin in part.pins if pin.is_connected()},
            )
            for part, kind, block, label in self._parts
        )
        return Netlist(self._name, components, self._findings())
