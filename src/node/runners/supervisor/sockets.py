"""Sockets between the supervisor and its own children. The module `socket` would make the supervisor start slower."""
from __future__ import annotations

import _socket
import struct


def socket_pair() -> tuple[_socket.socket, _socket.socket]:
    """Each read gives one whole message."""
    return _socket.socketpair(_socket.AF_UNIX, _socket.SOCK_SEQPACKET)


def send_descriptors(socket: _socket.socket, message: bytes, descriptors: list[int]) -> None:
    rights = struct.pack(f'{len(descriptors)}i', *descriptors)
    socket.sendmsg([message], [(_socket.SOL_SOCKET, _socket.SCM_RIGHTS, rights)])
