#include "app/json.h"

namespace wganscape {

Json byParameter(const std::optional<ParameterVector>& vector, const ProblemSpec& spec, bool withEntries) {
    Json result;
    for (const ParameterGroup& group : vector ? freeGroupsOf(spec) : std::vector<ParameterGroup>()) {
        const auto entries = vector->segment(group.offset, group.size);
        result[group.name] = spec.generatorFile ? Json{{"norm", entries.norm()}} : Json(entries[0] + 0.0);
        if (spec.generatorFile && withEntries)
            result[group.name]["entries"] = std::vector(entries.begin(), entries.end());
    }
    return result;
}

std::string formatJson(const Json& result) {
    std::string text;
    for (const auto& [key, value] : result.items()) // a tensor's name may be any bytes
        text += (text.empty() ? "{\n  \"" : ",\n  \"") + key +
                "\": " + value.dump(-1, ' ', false, Json::error_handler_t::replace);
    return text + "\n}\n";
}

} // namespace wganscape
