// Stands in for nvcc, gcc, nvidia-smi and others. By default it reports its arguments and environment, as
// records that end in NUL: to standard output, or after `--to FILE` to that file. `--exit N` sets its exit
// code. If there is a file `<its path>.says`, it prints that instead; "hang" and "crash" there are orders.
#ifdef _WIN32
#include <windows.h>

#include <fcntl.h>
#include <io.h>
#endif

#include <chrono>
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <sstream>
#include <string>
#include <thread>
#include <vector>

int main(int argc, char** argv, char** envp) {
    std::vector<std::string> words(argv, argv + argc);
#ifdef _WIN32
    _setmode(1, _O_BINARY);
    // cmd passes on the name as it was typed.
    words[0].resize(4096);
    words[0].resize(GetModuleFileNameA(nullptr, words[0].data(), 4096));
#endif
    if (std::ifstream script(words[0] + ".says", std::ios::binary); script) {
        std::ostringstream text;
        text << script.rdbuf();
        std::ofstream(words[0] + ".calls", std::ios::app) << '.';
        if (text.str() == "hang") std::this_thread::sleep_for(std::chrono::minutes(1));
        if (text.str() == "crash") std::abort();

        std::cout << text.str();
        return 0;
    }
    std::ofstream file;
    int status = 0;
    for (std::size_t i = 1; i + 1 < words.size(); ++i) {
        if (words[i] == "--to") file.open(words[i + 1], std::ios::binary);
        if (words[i] == "--exit") status = static_cast<int>(std::stoll(words[i + 1]));
    }
    std::ostream& out = file.is_open() ? file : std::cout;
#ifdef _WIN32
    out << "line " << GetCommandLineA() << '\0';
#endif
    for (const auto& word : words) out << "arg " << word << '\0';
    for (char** variable = envp; *variable != nullptr; ++variable) out << "env " << *variable << '\0';
    return status;
}
