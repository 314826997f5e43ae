#include "core/output/destination.h"

#include "core/base/file_names.h"
#include "core/base/system.h"
#include "core/job/run.h"

#include <QFileInfo>

namespace warpbench {
namespace {

bool isAmong(const QString& path, const QStringList& inputs)
{
    return QFileInfo(path).isFile() && std::ranges::any_of(inputs, [&](const QString& input) {
               return isSameFile(path, input == "-" ? standardInputPath() : input);
           });
}

bool mayReplace(Content result, Content found)
{
    return found == Content::Nothing || (found == result && found != Content::Project);
}

} // namespace

Destination& Destination::protect(const Run& run)
{
    for (const InputFile& input : run.inputs)
        runInputs << input.path;
    runInputs.removeAll("-");
    return *this;
}

void Destination::require(Content result) const
{
    const auto refuse = [this](const QString& what, const QString& advice) {
        throw UsageError(QString("%1 is %2, and writing to it would destroy it.")
                             .arg(path == "-" ? "Standard output" : path, what),
                         advice);
    };
    const bool isStream = path == "-" || path == "/dev/stdout";
    if (!isStream)
        requireWritable(path);
    if (isAmong(isStream ? "/dev/stdout" : path, jobInputs))
        refuse("an input", "Choose another name.");
    if (isStream || isForced)
        return;
    constexpr const char* advice = "Choose another name. On the command line, --force replaces it.";
    if (isAmong(path, runInputs))
        refuse("an input of the run", advice);
    if (const Content found = contentOf(path); !mayReplace(result, found))
        refuse(nameOf(found), advice);
}

std::unique_ptr<OutputFile> Destination::open(Content result) const
{
    auto file = std::make_unique<OutputFile>(path, [copy = *this, result] { copy.require(result); });
    file->escapeOnTerminal();
    return file;
}

void Destination::write(Content result, QByteArrayView bytes) const
{
    const std::unique_ptr<OutputFile> file = open(result);
    file->write({bytes.data(), static_cast<std::size_t>(bytes.size())});
    file->commit();
}

} // namespace warpbench
