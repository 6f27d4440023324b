#!/usr/bin/env python3
"""Decodes Portalspace frames, as specified in ../README.md, with the standard library alone.

Reads one frame a line from standard input, as hex, and prints one JSON object a line:

    decode.py client     { messages }                  any frames that a client sent
    decode.py server     { messages }                  any frames that a server sent
    decode.py session    { tick, ack, entities }       all the frames that one client received, in order
"""

import json
import struct
import sys
from dataclasses import dataclass

CLIENT_MESSAGES = {
    0: "hello version name? invite? token? loads? world?",
    1: "input sequence forward strafe heading buttons seenTick delay",
    2: "command text",
    3: "seen seenTick",
    4: "view x y z cell",
    5: "away away",
    6: "ping nonce",
    7: "use entityId",
    8: "action id x y z",
    9: "answer id choice?",
    10: "complete text",
    11: "ready seenTick",
    12: "entered",
    14: "speak channel text",
    15: "fill id field text last",
    20: "dress outfit?",
}
SERVER_MESSAGES = {
    0: "welcome version entityId? token epochSeconds world",
    1: "snapshot tick ack bits parameters?",
    2: "keyframe tick",
    3: "spawn entityId kind name model rotation scale look?",
    4: "despawn entityId",
    5: "self ack x y z cell vx vy vz grounded speed frozen flying placedHeading?"
    " jump? gravity? driftX? driftY? driftZ? deck? deckX? deckY? deckZ? deckHeading?"
    " rideX? rideY? rideZ? swimming? climbing? grip? haul? rootMotions?",
    6: "event name data",
    7: "pong nonce",
    8: "goodbye code message",
    9: "origin x y z",
    10: "orientations bits",
    11: "world entityId? epochSeconds world",
    12: "vehicle entityId riders forward steer handbrake fork load",
    13: "driving ack entityId x y z cell rotation velocity spin wheelSpins steer fork frozen",
    14: "tree name tree?",
}
NEAR, FAR = 0, 1
FAR_EVERY_TICKS = 3
COUNTER_MODULUS = 128
STEPS_PER_METRE = 64


class Malformed(Exception):
    """The bytes do not follow the specification."""


class MessagePack:
    """Reads MessagePack, without extension types."""

    CONSTANTS = {0xC0: None, 0xC2: False, 0xC3: True}
    NUMBERS = dict(zip(range(0xCA, 0xD4), "fdBHIQbhiq"))
    # First byte -> what follows, and the struct format of its length.
    SIZED = {
        0xC4: ("bin", "B"), 0xC5: ("bin", "H"), 0xC6: ("bin", "I"),
        0xD9: ("str", "B"), 0xDA: ("str", "H"), 0xDB: ("str", "I"),
        0xDC: ("array", "H"), 0xDD: ("array", "I"),
        0xDE: ("map", "H"), 0xDF: ("map", "I"),
    }

    def __init__(self, data):
        self.data = data
        self.offset = 0

    def take(self, count):
        if self.offset + count > len(self.data):
            raise Malformed("the frame ends early")
        self.offset += count
        return self.data[self.offset - count : self.offset]

    def number(self, code):
        return struct.unpack(">" + code, self.take(struct.calcsize(">" + code)))[0]

    def sized(self, kind, length):
        if kind == "bin":
            return self.take(length)
        if kind == "str":
            return self.take(length).decode("utf-8", "replace")
        if kind == "array":
            return [self.value() for _ in range(length)]
        return {str(self.value()): self.value() for _ in range(length)}

    def value(self):
        first = self.number("B")
        if first < 0x80:
            return first
        if first < 0x90:
            return self.sized("map", first - 0x80)
        if first < 0xA0:
            return self.sized("array", first - 0x90)
        if first < 0xC0:
            return self.sized("str", first - 0xA0)
        if first >= 0xE0:
            return first - 0x100
        if first in self.CONSTANTS:
            return self.CONSTANTS[first]
        if first in self.NUMBERS:
            return self.number(self.NUMBERS[first])
        if first in self.SIZED:
            kind, code = self.SIZED[first]
            return self.sized(kind, self.number(code))
        raise Malformed(f"MessagePack type 0x{first:02x} is not allowed")


def read_frame(data, table):
    """The frame's messages, with their fields by name. Unknown messages and trailing fields are skipped."""
    reader = MessagePack(data)
    frame = reader.value()
    if reader.offset != len(data) or not isinstance(frame, list) or not frame:
        raise Malformed("a frame is one non-empty array")
    messages = []
    for row in frame:
        if not isinstance(row, list) or not row or not isinstance(row[0], int):
            raise Malformed("a message is an array that starts with its id")
        if row[0] not in table:
            continue
        kind, *fields = table[row[0]].split()
        message = {"type": kind}
        for field, value in zip(fields, row[1:] + [None] * len(fields)):
            if value is None and not field.endswith("?"):
                raise Malformed(f"{kind} lacks {field}")
            message[field.rstrip("?")] = value
        messages.append(message)
    return messages


class Bits:
    def __init__(self, data):
        self.digits = "".join(f"{byte:08b}" for byte in data)
        self.offset = 0

    def u(self, count):
        if self.offset + count > len(self.digits):
            raise Malformed("the snapshot ends early")
        self.offset += count
        return int("0" + self.digits[self.offset - count : self.offset], 2)

    def i32(self):
        return (self.u(32) ^ 0x80000000) - 0x80000000

    def ue(self):
        zeros = 0
        while self.u(1) == 0:
            zeros += 1
        return (1 << zeros) - 1 + self.u(zeros)

    def se(self):
        value = self.ue()
        return value // 2 if value % 2 == 0 else -(value + 1) // 2

    def expect_end(self):
        padding = self.digits[self.offset :]
        if len(padding) >= 8 or "1" in padding:
            raise Malformed("the snapshot has bits left over")


@dataclass
class State:
    pose: list  # x, y and z in 1/64 m, then the heading in 1/256 of a turn
    change: list  # of each of those, over the last update
    gait: int
    warps: int
    cell: int


def read_whole_state(bits, origin):
    pose = [o + (bits.i32() - o + 2**31) % 2**32 - 2**31 for o in origin] + [bits.u(8)]
    change = [bits.se() for _ in range(4)]
    gait, warps = bits.u(3), bits.u(2)
    return State(pose, change, gait, warps, bits.u(32) if bits.u(1) else 0)


def read_update(bits, state, origin):
    ones = 0
    while ones < 3 and bits.u(1):
        ones += 1
    if ones == 3:
        return read_whole_state(bits, origin)
    gait = bits.u(3) if ones == 2 else state.gait
    change = [old + (bits.se() if ones else 0) for old in state.change]
    change[3] = (change[3] + 128) % 256 - 128
    pose = [old + step for old, step in zip(state.pose, change)]
    pose[3] %= 256
    return State(pose, change, gait, state.warps, state.cell)


def recover(counter, previous):
    """The smallest number, not below `previous`, that equals `counter` modulo 128."""
    return previous + (counter - previous) % COUNTER_MODULUS


class Session:
    """What one client knows. Each tier maps ids to states, and relies on a dict keeping its order."""

    def __init__(self):
        self.tiers = ({}, {})
        self.origin = [0, 0, 0]
        self.orientations = {}
        self.tick = None
        self.ack = 0

    def forget(self, entity_id):
        for tier in self.tiers:
            tier.pop(entity_id, None)

    def handle(self, message):
        if message["type"] == "keyframe":
            self.tiers = ({}, {})
            self.origin = [0, 0, 0]
            self.orientations = {}
            self.tick = message["tick"]
        elif message["type"] == "origin":
            self.origin = [message[axis] * STEPS_PER_METRE for axis in "xyz"]
        elif message["type"] == "orientations":
            self.read_orientations(Bits(message["bits"]))
        elif message["type"] == "despawn":
            self.forget(message["entityId"])
            self.orientations.pop(message["entityId"], None)
        elif message["type"] == "self":
            self.ack = message["ack"]
        elif message["type"] == "snapshot":
            if self.tick is None:
                raise Malformed("a snapshot came before any keyframe")
            self.tick = recover(message["tick"], self.tick)
            self.ack = recover(message["ack"], self.ack)
            self.read_snapshot(Bits(message["bits"]))

    def read_orientations(self, bits):
        for _ in range(bits.ue()):
            entity_id = bits.u(32)
            self.orientations[entity_id] = [bits.u(12) - 2047 for _ in range(4)] if bits.u(1) else []
        bits.expect_end()

    def read_snapshot(self, bits):
        placements = [(bits.u(32), bits.u(1), read_whole_state(bits, self.origin)) for _ in range(bits.ue())]
        for entity_id, _, _ in placements:
            self.forget(entity_id)
        for tier in (NEAR, FAR) if self.tick % FAR_EVERY_TICKS == 0 else (NEAR,):
            states = self.tiers[tier]
            for entity_id in states:
                states[entity_id] = read_update(bits, states[entity_id], self.origin)
        bits.expect_end()
        for entity_id, tier, state in placements:
            self.tiers[tier][entity_id] = state

    def summary(self):
        entities = {
            entity_id: [*state.pose, state.gait, state.warps, state.cell, *self.orientations.get(entity_id, [])]
            for tier in self.tiers
            for entity_id, state in tier.items()
        }
        return {"tick": self.tick, "ack": self.ack, "entities": entities}


def main(arguments):
    if arguments not in (["client"], ["server"], ["session"]):
        sys.exit(__doc__)
    mode = arguments[0]
    session = Session()
    for number, line in enumerate(sys.stdin, 1):
        if not line.strip():
            continue
        try:
            messages = read_frame(bytes.fromhex(line), CLIENT_MESSAGES if mode == "client" else SERVER_MESSAGES)
            if mode == "session":
                for message in messages:
                    session.handle(message)
        except (Malformed, ValueError) as error:
            sys.exit(f"line {number}: {error}")
        result = session.summary() if mode == "session" else {"messages": messages}
        print(json.dumps(result, default=bytes.hex))


if __name__ == "__main__":
    main(sys.argv[1:])
