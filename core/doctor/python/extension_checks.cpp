#include "core/base/error.h"
#include "core/doctor/binary/binary.h"
#include "core/doctor/library_names.h"
#include "core/doctor/loader/host_environment.h"
#include "core/doctor/python/environment_checks.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace warpbench::doctor {
namespace {

std::optional<Binary> binaryAt(const QString& path, Binary::Depth depth)
try {
    return readBinary(path, depth);
} catch (const Error&) {
    return std::nullopt;
}

/// What PyTorch's libraries offer. They are read when an extension first asks.
class TorchSymbols {
public:
    explicit TorchSymbols(const Package& torch) : m_folder(torch.folder + "/torch/lib") {}

    /// The first of those that an extension wants and no library has.
    QString lackedBy(const Binary& extension)
    {
        static const QRegularExpression ofTorch(
            R"(^_Z(?:T[VIS])?NK?R?(?:3c10|2at|5torch|6caffe2)|^(?:aoti_)?torch_)");
        if (m_exports.isEmpty()) {
            for (const QString& path : expandWildcards(m_folder + "/*")) {
                if (const auto library = isTorchLibrary(QFileInfo(path).fileName())
                                             ? binaryAt(path, Binary::Depth::Symbols)
                                             : std::nullopt)
                    m_exports += library->exports;
            }
        }
        for (const auto& [library, symbols] : extension.imports.asKeyValueRange()) {
            for (const QString& symbol : symbols) {
                if ((isTorchLibrary(library) || symbol.contains(ofTorch)) && !m_exports.isEmpty() &&
                    !m_exports.contains(symbol))
                    return symbol;
            }
        }
        return {};
    }

    bool hasCuda() const { return !expandWildcards(m_folder + "/*torch_cuda*").isEmpty(); }

private:
    QString m_folder;
    QSet<QString> m_exports;
};

bool isThere(const QString& name, const Package& package, const Snapshot& snapshot,
             const PythonEnvironment& environment)
{
    const auto hasName = [&](const QString& path) { return path.endsWith('/' + name, Qt::CaseInsensitive); };
    const auto brings = [&](const Package& other) {
        return std::ranges::any_of(other.libraries.keys(), hasName);
    };
    return isDriverLibrary(name) || name.startsWith("libnvidia-") || brings(package) ||
           std::ranges::any_of(snapshot.libraries, hasName, &LibraryCopy::path) ||
           std::ranges::any_of(environment.packages, brings);
}

void checkExtension(const QString& path, const Package& package, TorchSymbols& symbols,
                    const PythonEnvironment& environment, Snapshot& snapshot)
{
    const std::optional<Binary> needs = binaryAt(path, Binary::Depth::Needs);
    if (!needs || std::ranges::none_of(needs->needed, isTorchLibrary))
        return;
    const Package& torch = *environment.find("torch");
    const QString file = QFileInfo(path).fileName();
    if (!symbols.hasCuda() && !needs->needed.filter("_cuda").isEmpty()) {
        snapshot.facts.add("cpu-only",
                           QString("%1 of %2 needs PyTorch's CUDA libraries.").arg(file, package.name));
        return;
    }
    const QString lacked = symbols.lackedBy(binaryAt(path, Binary::Depth::Symbols).value_or(Binary()));
    if (!lacked.isEmpty()) {
        snapshot.facts.add("other-torch",
                           QString("%1 of %2 %3 needs %4, which PyTorch %5 lacks.")
                               .arg(file, package.name, package.version, lacked.left(120), torch.version));
        snapshot.facts.add("extension", {}, package.name);
        return;
    }
    for (const QString& name : needs->needed) {
        if (isRuntimeLibrary(name) && isCudaLibrary(name) && !isThere(name, package, snapshot, environment))
            snapshot.facts.add(
                "missing-library",
                QString("%1 of %2 needs %3, which was not found.").arg(file, package.name, name), name);
    }
}

/// It has a library for each CUDA version, and takes PyTorch's.
void checkBitsAndBytes(const PythonEnvironment& environment, Facts& facts)
{
    const Package* package = environment.find("bitsandbytes");
    const QString cuda = facts.text("torch-cuda");
    if (package != nullptr && !cuda.isEmpty() &&
        expandWildcards(package->folder + "/bitsandbytes/libbitsandbytes_cuda" + QString(cuda).remove('.') +
                        '*')
            .isEmpty())
        facts.add("no-binary-for-cuda",
                  QString("bitsandbytes %1 has no library for CUDA %2, which PyTorch has.")
                      .arg(package->version, cuda),
                  "bitsandbytes");
}

} // namespace

void checkExtensions(const PythonEnvironment& environment, Snapshot& snapshot)
{
    const Package* torch = environment.find("torch");
    if (torch == nullptr)
        return;
    TorchSymbols symbols(*torch);
    for (const Package& package : environment.packages) {
        if (&package == torch || package.name.startsWith("nvidia-"))
            continue;
        // Some packages bring a library for each of several set-ups, and load the one that works.
        if (package.name == "torchcodec" || package.name == "torchao" || package.name == "torch-c-dlpack-ext")
            continue;
        for (const QString& path : package.libraries.keys())
            checkExtension(path, package, symbols, environment, snapshot);
    }
    checkBitsAndBytes(environment, snapshot.facts);
}

} // namespace warpbench::doctor
