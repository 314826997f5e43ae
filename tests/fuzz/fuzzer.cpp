// Usage: fuzzer TARGET FOLDER [libFuzzer's options]
// Puts the target's seeds into the folder, where libFuzzer adds each input that reaches new code.

#include "core/base/output_file.h"
#include "tests/fuzz/mutation.h"
#include "tests/fuzz/target.h"

#include <QCoreApplication>
#include <QDir>

#include <iostream>
#include <span>

using namespace warpbench;

namespace {

fuzz::Target target;

} // namespace

// NOLINTBEGIN(readability-identifier-naming): libFuzzer's names.
extern "C" std::size_t LLVMFuzzerMutate(char* data, std::size_t size, std::size_t maxSize);

extern "C" int LLVMFuzzerInitialize(int* argc, char*** argv)
{
    static int count = 1;
    static const QCoreApplication application(count, *argv);
    const std::span arguments(*argv, static_cast<std::size_t>(*argc));
    const std::vector<fuzz::Target> targets = fuzz::allTargets();
    const auto chosen =
        std::ranges::find(targets, std::string_view(*argc > 2 ? arguments[1] : ""), &fuzz::Target::name);
    if (chosen == targets.end()) {
        for (const fuzz::Target& known : targets)
            std::cout << known.name << '\n';
        std::exit(*argc == 1 ? 0 : 2);
    }
    target = *chosen;
    if (const QDir folder(arguments[2]); folder.mkpath(".")) {
        for (int number = 0; const QByteArray& seed : target.seeds())
            writeFile(folder.filePath(QString("seed-%1").arg(++number)), seed);
    }
    std::ranges::rotate(arguments.subspan(1), arguments.begin() + 2); // libFuzzer must not see the target.
    --*argc;
    return 0;
}

extern "C" std::size_t LLVMFuzzerCustomMutator(char* data, std::size_t size, std::size_t maxSize,
                                               unsigned seed)
{
    if (seed % 3 == 0)
        return LLVMFuzzerMutate(data, size, maxSize);
    std::mt19937 random(seed);
    return fuzz::mutated({data, static_cast<qsizetype>(size)}, random).toStdString().copy(data, maxSize);
}

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size)
{
    target.accepts({data, static_cast<qsizetype>(size)});
    return 0;
}
// NOLINTEND(readability-identifier-naming)
