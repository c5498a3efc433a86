-- What haproxy.cfg can't say by itself: the protocol's error lines, and where a room lives.

local function register_refusal(name, code, message)
    local line = string.format('{"type":"error","code":"%s","message":"%s"}\n', code, message)
    core.register_service(name, "tcp", function(peer) peer:send(line) end)
end

register_refusal("too_many", "address_limit", "Your address has too many connections.")
register_refusal("too_fast", "address_limit",
    "Your address is connecting too often; try again in a minute.")
register_refusal("no_greeting", "timeout", "No hello came in time.")
register_refusal("needs_tls", "needs_tls",
    "This server only takes encrypted connections from other machines. " ..
    "Upgrade pacmates and use the host's whole invite; a bot must speak TLS 1.3.")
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

-- A TLS client shows its room only as a server name, with 12 bits of the SHA-256 of the room's name.
-- A plain client's room is given the same name, so that the two meet.
local function server_name(txn)
    local given = txn:get_var("txn.server_name")
    if given and given:match("^room%-%x%x%x$") then
        return given
    end
    local digest = txn.c:sha2(tostring(txn:get_var("txn.room") or "lobby"), 256)
    return string.format("room-%03x", string.unpack(">I2", digest) >> 4)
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
