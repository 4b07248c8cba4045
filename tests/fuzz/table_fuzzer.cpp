#include "core/scene/dataset.h"
#include "core/support/error.h"

using namespace wganscape;

/// Any bytes are refused, or else give no more points than the table has rows.
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
    try {
        const Table table({data, size}, "table.csv");
        const Selection weighted{.weightColumn = "w", .where = {{"g", "a"}}};
        if (select(table, table.find("w") ? weighted : Selection()).atoms.size() > table.rows())
            std::abort();
    } catch (const InputError&) {
        return 0;
    }
    return 0;
}
