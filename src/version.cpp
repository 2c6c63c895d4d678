#include "tilecount/tilecount.hpp"

std::string_view tilecount::version() { return TILECOUNT_VERSION; }
