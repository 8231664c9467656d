"""Every limit of the server. A rate is (how many at once, how many more each second)."""

DEFAULT_PORT = 8642

BODY_BYTES = 16 * 1024
HEADER_BYTES = 8 * 1024  # of one line
HEADERS = 48

# A device that the GM has let in has rates of its own. All others at one address share theirs.
REQUEST_RATE = (400, 20.0)
TAP_RATE = (30, 10.0)
JOIN_RATE = (20, 0.5)
GUESS_RATE = (10, 0.1)  # different wrong keys
CONNECTION_RATE = (200, 50.0)  # from one address
BYTE_RATE = (64 * 1024, 32 * 1024.0)  # from one connection
PENALTY_SECONDS = 1.0  # whatever is over its rate waits this long

CONNECTIONS = 256  # Windows can watch 512 sockets
CONNECTIONS_OF_STRANGERS = 48  # at one address
CONNECTIONS_OF_DEVICE = 16
CONNECTIONS_KEPT_WAITING = 32  # for being over their rate
STREAMS_OF_DEVICE = 4

SEATS = 32
WAITING = 16
WAITING_FROM_ONE_ADDRESS = 8

BODY_SECONDS = 5.0  # to send a request's body
IDLE_SECONDS = 60.0  # from one request to the next, on a connection that is not a stream
STALL_SECONDS = 15.0  # to take what a stream has written
OWNER_SECONDS = 10.0  # for the window to get to a request, as when a dialog is open
BEAT_SECONDS = 5.0
NETWORK_SECONDS = 15.0  # between looks at whether this computer still has its address
GRACE_SECONDS = 3.0  # a device stays online this long without a stream, so that a reload goes unnoticed

TAP_ID_LENGTH = 64
TAPS_REMEMBERED = 256  # for each device
ADDRESSES_REMEMBERED = 1024
