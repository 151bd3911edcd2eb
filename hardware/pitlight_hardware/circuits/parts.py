"""Every kind of part on the two boards: pins, footprint, order number and price."""

from dataclasses import dataclass

# Where a price comes from; docs/electronics.md says more. None is a quotation.
LIBRARY = "JLCPCB's parts list"
REPORTED = "reported supplier's price"
ESTIMATE = "estimate"


@dataclass(frozen=True)
class Pin:
    number: str
    name: str
    role: str  # a member of skidl.Pin.types


@dataclass(frozen=True)
class Kind:
    value: str
    maker_part: str
    order_number: str  # LCSC's and JLCPCB's, unless it names another supplier
    unit_usd: float
    price_source: str
    footprint: str
    pins: tuple[Pin, ...]
    by_hand: bool = False  # through-hole, so the builder solders it
    stocked_on_line: bool = False  # JLCPCB's "basic" parts have no loading fee
    reel_turn_degrees: int = 0  # from KiCad's zero rotation to JLCPCB's

    @property
    def amount(self) -> float:
        """Returns a resistor's ohms or a capacitor's farads."""
        figure = self.value.removesuffix("F")
        return float(figure[:-1]) * {"n": 1e-9, "u": 1e-6, "R": 1, "k": 1e3}[figure[-1]]


_ROLES = {
    "<": "INPUT",
    ">": "OUTPUT",
    "~": "TRISTATE",
    "*": "BIDIR",
    "+": "PWRIN",
    "=": "PWROUT",
    "-": "PASSIVE",
    "x": "NOCONNECT",
}


def _pins(names: str) -> tuple[Pin, ...]:
    """Numbers the pins from 1. Each is written as its role's sign and then its name."""
    return tuple(
        Pin(str(number), word[1:], _ROLES[word[0]]) for number, word in enumerate(names.split(), 1)
    )


def _numbered(count: int) -> tuple[Pin, ...]:
    return _pins(" ".join(f"-{number + 1}" for number in range(count)))


def _passive(value: str, maker_part: str, order_number: str, usd: float, footprint: str) -> Kind:
    pins = _numbered(2)
    return Kind(value, maker_part, order_number, usd, LIBRARY, footprint, pins, False, True)


_C0402 = "Capacitor_SMD:C_0402_1005Metric"
_C0603 = "Capacitor_SMD:C_0603_1608Metric"
_R0603 = "Resistor_SMD:R_0603_1608Metric"
_SOIC16 = "Package_SO:SOIC-16_3.9x9.9mm_P1.27mm"
_SOT23_5 = "Package_TO_SOT_SMD:SOT-23-5"

C_100N_SMALL = _passive("100nF", "CL05B104KO5NNNC", "C1525", 0.005, _C0402)
C_47N = _passive("47nF", "CL10B473KB8NNNC", "C1622", 0.008, _C0603)
C_100N = _passive("100nF", "CC0603KRX7R9BB104", "C14663", 0.006, _C0603)
C_1U = _passive("1uF", "CL10A105KB8NNNC", "C15849", 0.011, _C0603)
C_10U = _passive("10uF", "CL10A106KP8NNNC", "C19702", 0.011, _C0603)
R_330 = _passive("330R", "0603WAF3300T5E", "C23138", 0.005, _R0603)
R_10K = _passive("10k", "0603WAF1002T5E", "C25804", 0.005, _R0603)
R_100K = _passive("100k", "0603WAF1003T5E", "C25803", 0.005, _R0603)

SENSOR = Kind(
    "TMAG5253BA3",
    "TMAG5253BA3IQDMRR",
    "C22401868",
    0.37,
    REPORTED,
    "Pitlight:TI_DMR0004A",
    _pins("+VCC +GND <EN ~OUT -PAD"),
    reel_turn_degrees=90,  # JLCPCB draws it lying down, with pin 1 at the top right
)
LED = Kind(
    "SK6805-EC15",
    "SK6805-EC15",
    "C2890035",
    0.07,
    f"{ESTIMATE}: reported as 0.096 for 5 and 0.052 for 4,500",
    "LED_SMD:LED_SK6812_EC15_1.5x1.5mm",
    _pins("<DIN +VDD >DOUT +GND"),
)
SHIFT_REGISTER = Kind(
    "74HC595",
    "74HC595D,118",
    "C5947",
    0.254,
    LIBRARY,
    _SOIC16,
    _pins("~Q1 ~Q2 ~Q3 ~Q4 ~Q5 ~Q6 ~Q7 +GND >Q7S <nMR <SHCP <STCP <nOE <DS ~Q0 +VCC"),
    stocked_on_line=True,
    reel_turn_degrees=270,
)
MULTIPLEXER = Kind(
    "74HC4051",
    "74HC4051D,653",
    "C9386",
    0.22,
    REPORTED,
    _SOIC16,
    _pins("-Y4 -Y6 -Z -Y7 -Y5 <nE +VEE +GND <S2 <S1 <S0 -Y3 -Y0 -Y1 -Y2 +VCC"),
    reel_turn_degrees=270,
)
LEVEL_SHIFTER = Kind(
    "74LV1T34",
    "SN74LV1T34DBVR",
    "C100024",
    0.36,
    REPORTED,
    _SOT23_5,
    _pins("xNC <A +GND >Y +VCC"),
    reel_turn_degrees=180,
)
REGULATOR = Kind(
    "AP2112K-3.3",
    "AP2112K-3.3TRG1",
    "C51118",
    0.17,
    REPORTED,
    _SOT23_5,
    _pins("+VIN +GND <EN xNC =VOUT"),
    reel_turn_degrees=270,
)
P_MOSFET = Kind(
    "AO3401A",
    "AO3401A",
    "C15127",
    0.06,
    LIBRARY,
    "Package_TO_SOT_SMD:SOT-23",
    _pins("<G -S -D"),
    stocked_on_line=True,
    reel_turn_degrees=180,
)
FUSE = Kind(
    "0.75A PTC",
    "SMD1206P075TFT",
    "C545214",
    0.1,
    ESTIMATE,
    "Fuse:Fuse_1206_3216Metric",
    _numbered(2),
)

RIBBON_HEADER = Kind(
    "2x5 box header",
    "DC3-2.54-10PAS",
    "C2977596",
    0.083,
    REPORTED,
    "Connector_IDC:IDC-Header_2x05_P2.54mm_Vertical",
    _numbered(10),
    by_hand=True,
)
BUTTON = Kind(
    "12 mm button",
    "B3F-4055",
    "C84931",
    0.49,
    REPORTED,
    "Pitlight:Omron_B3F-4055",
    _numbered(2),
    by_hand=True,
)
KNOB = Kind(
    "Encoder",
    "PEC11R-4215F-S0024",
    "DigiKey PEC11R-4215F-S0024-ND",
    2.95,
    REPORTED,
    "Pitlight:Bourns_PEC11R",
    _pins("-A -C -B -S1 -S2 -CASE"),
    by_hand=True,
)
PIEZO = Kind(
    "Piezo",
    "PS1240P02BT",
    "C76871",
    0.5,
    ESTIMATE,
    "Buzzer_Beeper:Buzzer_TDK_PS1240P02BT_D12.2mm_H6.5mm",
    _numbered(2),
    by_hand=True,
)
DISPLAY = Kind(
    "128x64 SPI OLED",
    "HS96L01W4S03",
    "C5139758",
    2.5,
    ESTIMATE,
    "Connector_PinSocket_2.54mm:PinSocket_1x07_P2.54mm_Vertical",
    _pins("+GND +VCC <SCK <MOSI <nRES <DC <nCS"),
    by_hand=True,
)
PICO = Kind(
    "Raspberry Pi Pico H",
    "SC0917",
    "DigiKey SC0917",
    5.0,
    REPORTED,
    "Pitlight:Pico_on_sockets",
    _pins(
        "*GP0 *GP1 +GND *GP2 *GP3 *GP4 *GP5 +GND *GP6 *GP7 *GP8 *GP9 +GND *GP10 *GP11 *GP12 *GP13"
        " +GND *GP14 *GP15 *GP16 *GP17 +GND *GP18 *GP19 *GP20 *GP21 +GND *GP22 <RUN *GP26 *GP27"
        " +AGND *GP28 +ADC_VREF =3V3 <3V3_EN +GND -VSYS =VBUS"
    ),
    by_hand=True,
)
