// Answers each line of standard input, a request in JSON, with a line of JSON.
#include <fstream>
#include <iostream>
#include <sstream>

#include "driver.h"

namespace {

std::string text(const cJSON *object, const char *name) {
    const char *value = cJSON_GetStringValue(member(object, name));
    return value ? value : "";
}

cJSON *answer_to(const cJSON *request) {
    std::ostringstream content;
    content << std::ifstream(text(request, "file")).rdbuf();
    cJSON *file = cJSON_Parse(content.str().c_str());
    const std::string job = file ? text(request, "do") : "";
    cJSON *answer = nullptr;
    if (job == "accept") {
        answer = answer_accept(file);
    } else if (job == "query") {
        answer = answer_query(file, request);
    } else if (job == "move") {
        answer = answer_move(file, request);
    }
    cJSON_Delete(file);
    return answer;
}

} // namespace

int main() {
    for (std::string line; std::getline(std::cin, line);) {
        cJSON *request = cJSON_Parse(line.c_str());
        cJSON *answer = answer_to(request);
        cJSON_Delete(request);
        if (!answer) {
            std::cerr << "unknown request, or no collider file\n";
            return 2;
        }
        char *printed = cJSON_PrintUnformatted(answer);
        std::cout << printed << std::endl;
        cJSON_free(printed);
        cJSON_Delete(answer);
    }
    return 0;
}
