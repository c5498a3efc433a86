#include "server/rooms/orders.h"

#include <string.h>

#include "common/base/numbers.h"
#include "protocol/json.h"

static void order_format(Json *json, void *value)
{
    static const char *const kinds[] = {"who",    "say",     "sanction",    "sanctions", "close",
                                        "forget", "metrics", "replace_key", "read_key",  "nothing"};
    static const char *const sanctions[SANCTION_COUNT] = {"mute", "ban"};
    Order *order = value;
    JSON_WORD(json, "order", order->kind, kinds);
    if (order->kind == ORDER_SAY || order->kind == ORDER_CLOSE || order->kind == ORDER_FORGET)
        json_text(json, "text", order->text, sizeof order->text);
    if (order->kind == ORDER_SANCTION || order->kind == ORDER_LIST_SANCTIONS)
        JSON_WORD(json, "sanction", order->sanction, sanctions);
    if (order->kind == ORDER_SANCTION) {
        json_optional_text(json, "text", order->text, NAME_SIZE);
        json_text(json, "address", order->address, sizeof order->address);
        json_count(json, "until", &order->until_s);
    }
}

static void fact_format(Json *json, void *value)
{
    static const char *const kinds[] = {"server", "person", "seat",   "sanction",
                                        "sample", "count",  "problem"};
    Fact *fact = value;
    JSON_WORD(json, "fact", fact->kind, kinds);
    json_optional_text(json, "name", fact->name, sizeof fact->name);
    json_optional_text(json, "room", fact->room, sizeof fact->room);
    json_optional_text(json, "address", fact->address, sizeof fact->address);
    json_optional_text(json, "text", fact->text, sizeof fact->text);
    json_optional_int(json, "metric", &fact->metric, METRIC_COUNT - 1);
    json_count(json, "number", &fact->number);
}

bool order_read(Line line, Order *order, Problem *problem)
{
    *order = (Order){0};
    return json_read(line.text, line.length, order_format, order, problem);
}

bool fact_read(Line line, Fact *fact, Problem *problem)
{
    *fact = (Fact){0};
    return json_read(line.text, line.length, fact_format, fact, problem);
}

void order_write(Order *order, Buffer *out)
{
    json_write(order_format, order, out);
}

void fact_write(Fact *fact, Buffer *out)
{
    json_write(fact_format, fact, out);
}

bool duration_read(const char *text, int64_t *seconds)
{
    static const struct {
        const char *letter;
        int seconds;
    } units[] = {{"", 1}, {"s", 1}, {"m", 60}, {"h", 60 * 60}, {"d", 24 * 60 * 60}};
    enum { MAX_DIGITS = 8 };
    int digits = (int)strspn(text, "0123456789");
    if (digits > MAX_DIGITS ||
        !parse_integer(phrase_format("%.*s", digits, text).text, 1, INT32_MAX, seconds))
        return false;
    for (int i = 0; i < COUNT_OF(units); i++) {
        if (strcmp(text + digits, units[i].letter) == 0) {
            *seconds *= units[i].seconds;
            return true;
        }
    }
    return false;
}
