-- What haproxy.cfg can't say by itself: the protocol's error lines, and where a room lives.

local function register_refusal(name, code, message)
    local line = string.format('{"type":"error","code":"%s","message":"%s"}\n', code, message)
    core.register_service(name, "tcp", function(peer) peer:send(line) end)
end

register_refusal("no_greeting", "timeout", "No hello came in time.")
-- After this code a client keeps trying to get its seat back.
register_refusal("server_down", "shutdown", "This room's server is down; try again shortly.")

local function surrogate_pair(high, low)
    return utf8.char(0x10000 + (tonumber(high, 16) & 0x3ff) * 0x400 + (tonumber(low, 16) & 0x3ff))
end

-- json_query gives up on \/ and on most \u escapes, and reads the rest as Latin-1, so it would
-- part two players whose JSON libraries spell one room differently.
core.register_converters("plain_first_line", function(received)
    local line = (received:match("{[^\n]*") or "")
        :gsub("\\\\", "\\u005c") -- from here on, every backslash starts an escape
        :gsub("\\/", "/")
        :gsub("\\u([dD][89abAB]%x%x)\\u([dD][c-fC-F]%x%x)", surrogate_pair)
        :gsub("\\u(%x%x%x%x)", function(digits)
            return (utf8.char(tonumber(digits, 16)):gsub('["\\]', "\\%0"))
        end)
    return line
end)

-- A private room's name and key hold its ID, which begins with its route.
local KEY_LETTER, ROUTE = "[0-9a-hjkmnp-tv-z]", "([0-9a-f][0-9a-f][0-9a-f])"
local ROOM_ID = ROUTE .. KEY_LETTER:rep(6)
local ROOM_KEY = "^" .. ROOM_ID .. "%-" .. KEY_LETTER:rep(14) .. "$"

-- The route that a TLS client would have given for this greeting.
local function route_of(txn, greeting)
    local function field(name)
        return tostring(txn.c:json_query(greeting, "$." .. name) or "")
    end
    local room = field("room")
    local route = field("key"):match(ROOM_KEY) or room:match("^private%-" .. ROOM_ID .. "$") or
        field("private") == "1" and field("route"):match("^" .. ROUTE .. "$")
    if route then
        return route
    end
    if room == "" or room:match("^lobby%-%d+$") then -- quick play's rooms stay together
        room = "lobby"
    end
    return string.format("%03x", string.unpack(">I2", txn.c:sha2(room, 256)) >> 4)
end

-- A TLS client shows only its room's route, in the server name. A plain client is given the same
-- name, so that the two meet.
local function server_name(txn)
    local given = txn:get_var("txn.server_name") or ""
    return given:match("^room%-%x%x%x$") or
        "room-" .. route_of(txn, txn:get_var("txn.greeting") or "{}")
end

-- Rendezvous hashing: every server draws a number for the room, and the highest wins. So a server
-- that comes or goes moves only the rooms that it wins.
core.register_fetches("home_of_room", function(txn)
    local room = server_name(txn)
    local home, highest = "down", math.mininteger
    for name in pairs(core.backends.rooms.servers) do
        local draw = txn.c:xxh64(name .. "/" .. room)
        if name ~= "down" and draw >= highest then
            home, highest = name, draw
        end
    end
    return home
end)
