#include "cuda/kernel/nvrtc.h"

#include "core/base/error.h"
#include "core/base/folders.h"
#include "core/base/system.h"

#include <QLibrary>
#include <QScopeGuard>

#include <nvrtc.h>

#include <vector>

namespace warpbench::gpu {
namespace {

/// Warpbench's own, or else a toolkit's, or else the one that it was built with.
QStringList toolkitRoots()
{
    QStringList roots{qEnvironmentVariable("WARPBENCH_NVRTC"), libraryFolder() + "/nvrtc",
                      qEnvironmentVariable("CUDA_HOME"), qEnvironmentVariable("CUDA_PATH"),
                      qEnvironmentVariable("CONDA_PREFIX")};
    if (!isWindows)
        roots << "/usr/local/cuda" << "/usr" << WARPBENCH_NVRTC_ROOT << WARPBENCH_CUDA_ROOT;
    roots.removeAll(QString());
    return roots;
}

QFileInfo libraryOf(int cuda)
{
    const QString name =
        isWindows ? QString("nvrtc64_%1?_0.dll").arg(cuda) : QString("libnvrtc.so.%1").arg(cuda);
    for (const QString& root : toolkitRoots()) {
        for (const char* folder : {"/lib", "/lib64", "/lib/x86_64-linux-gnu", "/bin", "/bin/x64"}) {
            if (const QFileInfoList files = QDir(root + folder).entryInfoList({name}, QDir::Files);
                !files.isEmpty())
                return files.back();
        }
    }
    throw JobError(QString("The compiler NVRTC %1 was not found.").arg(cuda),
                   QString("It comes with the CUDA Toolkit %1, and with 'pip install nvidia-cuda-nvrtc%2'. "
                           "Set WARPBENCH_NVRTC to the "
                           "folder that holds its lib or bin.")
                       .arg(cuda)
                       .arg(cuda == 12 ? "-cu12" : ""));
}

/// The first toolkit that has them comes first, and a fuller one adds those that may not be shipped.
QStringList includeFolders()
{
    QStringList folders;
    for (const QString& root : toolkitRoots()) {
        if (root != "/usr" && QFile::exists(root + "/include/cuda_fp16.h"))
            folders << QFileInfo(root + "/include").canonicalFilePath()
                    << QFileInfo(root + "/include/cccl").canonicalFilePath();
    }
    folders.removeAll(QString());
    folders.removeDuplicates();
    return folders;
}

/// Owns the bytes behind an array of C strings.
class Strings {
public:
    void add(const QString& text) { m_pointers.push_back(m_texts.emplaceBack(text.toUtf8()).constData()); }
    int size() const { return static_cast<int>(m_pointers.size()); }
    const char* const* data() const { return m_pointers.data(); }

private:
    QByteArrayList m_texts;
    std::vector<const char*> m_pointers;
};

} // namespace

#define WARPBENCH_NVRTC_FUNCTIONS(X)                                                                         \
    X(nvrtcAddNameExpression)                                                                                \
    X(nvrtcCompileProgram)                                                                                   \
    X(nvrtcCreateProgram)                                                                                    \
    X(nvrtcDestroyProgram)                                                                                   \
    X(nvrtcGetCUBIN)                                                                                         \
    X(nvrtcGetCUBINSize)                                                                                     \
    X(nvrtcGetErrorString)                                                                                   \
    X(nvrtcGetLoweredName)                                                                                   \
    X(nvrtcGetPTX)                                                                                           \
    X(nvrtcGetPTXSize)                                                                                       \
    X(nvrtcGetProgramLog)                                                                                    \
    X(nvrtcGetProgramLogSize)                                                                                \
    X(nvrtcVersion)

struct Nvrtc::Functions {
// NOLINTNEXTLINE(bugprone-macro-parentheses): it declares a member.
#define WARPBENCH_DECLARE(function) decltype(&::function) function = nullptr;
    WARPBENCH_NVRTC_FUNCTIONS(WARPBENCH_DECLARE)
#undef WARPBENCH_DECLARE

    /// From 12.8 on. The callback returns 1 to cancel.
    nvrtcResult (*setFlowCallback)(nvrtcProgram, int (*)(void*, void*), void*) = nullptr;
};

Nvrtc::Nvrtc(int cuda) : m_functions(std::make_unique<Functions>()), m_includeFolders(includeFolders())
{
    // It opens its second library by the bare name, and does not look beside itself.
    const QFileInfo path = libraryOf(cuda);
    for (const QFileInfo& builtins : path.dir().entryInfoList(
             {QString(isWindows ? "nvrtc-builtins64_%1?.dll" : "libnvrtc-builtins.so.%1.?").arg(cuda)}))
        QLibrary(builtins.filePath()).load();
    QLibrary library(path.filePath());
    bool isWhole = true;
#define WARPBENCH_BIND(function)                                                                             \
    m_functions->function = reinterpret_cast<decltype(m_functions->function)>(library.resolve(#function));   \
    isWhole = isWhole && m_functions->function != nullptr;
    WARPBENCH_NVRTC_FUNCTIONS(WARPBENCH_BIND)
#undef WARPBENCH_BIND
    if (!isWhole)
        throw JobError("The compiler NVRTC cannot be loaded. " + library.errorString());
    m_functions->setFlowCallback =
        reinterpret_cast<decltype(m_functions->setFlowCallback)>(library.resolve("nvrtcSetFlowCallback"));
    int major = 0;
    m_functions->nvrtcVersion(&major, &m_version);
    m_version += 100 * major;
}

Nvrtc::~Nvrtc() = default;

QString Nvrtc::version() const
{
    return QString("NVRTC %1.%2").arg(m_version / 100).arg(m_version % 100);
}

bool Nvrtc::hasHeader(const QString& name) const
{
    return std::ranges::any_of(m_includeFolders,
                               [&](const QString& folder) { return QFile::exists(folder + '/' + name); });
}

Nvrtc::Output Nvrtc::compile(const Input& input, const std::stop_token& stop) const
{
    const Functions& call = *m_functions;
    Strings names;
    Strings texts;
    Strings options;
    for (const auto& [name, text] : input.headers) {
        names.add(name);
        texts.add(text);
    }
    // A hit in its cache would drop the log of ptxas.
    for (const QString& option :
         input.options +
             (m_version >= 1209 ? QStringList{"--no-cache", "--modify-stack-limit=false"} : QStringList()))
        options.add(option);
    for (const QString& folder : m_includeFolders)
        options.add("-I" + folder);

    nvrtcProgram program = nullptr;
    const QScopeGuard destroy([&] { call.nvrtcDestroyProgram(&program); });
    call.nvrtcCreateProgram(&program, input.source.toUtf8(), input.name.toUtf8(), names.size(), texts.data(),
                            names.data());
    for (const QString& expression : input.nameExpressions)
        call.nvrtcAddNameExpression(program, expression.toUtf8());
    std::stop_token token = stop;
    if (call.setFlowCallback != nullptr)
        call.setFlowCallback(
            program,
            [](void* own, void* /*unused*/) {
                return static_cast<std::stop_token*>(own)->stop_requested() ? 1 : 0;
            },
            &token);
    const nvrtcResult status = call.nvrtcCompileProgram(program, options.size(), options.data());
    throwIfStopped(stop);

    const auto fetch = [&](auto getSize, auto get) {
        std::size_t size = 0;
        QByteArray bytes(getSize(program, &size) == NVRTC_SUCCESS ? static_cast<qsizetype>(size) : 0, '\0');
        get(program, bytes.data());
        return bytes;
    };
    Output output{QString::fromUtf8(fetch(call.nvrtcGetProgramLogSize, call.nvrtcGetProgramLog).constData()),
                  {},
                  {},
                  {}};
    if (status != NVRTC_SUCCESS) {
        output.log += status == NVRTC_ERROR_COMPILATION || output.log.contains("error")
                          ? ""
                          : QString("\nerror: ") + call.nvrtcGetErrorString(status);
        return output;
    }
    output.cubin = fetch(call.nvrtcGetCUBINSize, call.nvrtcGetCUBIN);
    if (input.wantsPtx)
        output.ptx = QString::fromUtf8(fetch(call.nvrtcGetPTXSize, call.nvrtcGetPTX).constData());
    for (const QString& expression : input.nameExpressions) {
        const char* symbol = "";
        call.nvrtcGetLoweredName(program, expression.toUtf8(), &symbol);
        output.symbols[expression] = symbol;
    }
    return output;
}

} // namespace warpbench::gpu
