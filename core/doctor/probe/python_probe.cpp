#include "core/base/error.h"
#include "core/doctor/library_names.h"
#include "core/doctor/probe/probes.h"
#include "core/doctor/python/environment_checks.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace warpbench::doctor {
namespace {

/// Packages load the libraries of NVIDIA's wheels by their paths, after any that LD_LIBRARY_PATH offers.
HostEnvironment withWheels(HostEnvironment here, const QString& packages)
{
    QStringList folders = here.variable("LD_LIBRARY_PATH").split(':', Qt::SkipEmptyParts);
    folders << expandWildcards(packages + "/nvidia/*/lib") << expandWildcards(packages + "/cusparselt/lib");
    here.variables.insert("LD_LIBRARY_PATH", folders.join(':'));
    return here;
}

void probePackages(const QString& packages, const HostEnvironment& here, Snapshot& snapshot)
{
    for (const QString& folder : expandWildcards(packages + "/nvidia/*/lib"))
        snapshot.libraries = librariesIn(folder) + snapshot.libraries;
    const QString torch = readTextStart(packages + "/torch/version.py");
    const QString torchCuda =
        QRegularExpression(R"(^cuda\b.*= *'(\d+\.\d+))", QRegularExpression::MultilineOption)
            .match(torch)
            .captured(1);
    if (!torch.isEmpty() && torchCuda.isEmpty())
        snapshot.facts.add("cpu-only", packages + "/torch/version.py names no CUDA version.");
    if (!torchCuda.isEmpty())
        snapshot.facts.add("torch-cuda", {}, torchCuda);
    for (const char* main : {"torch/lib/libtorch_cuda.so", "torch/lib/torch_cuda.dll",
                             "jax_plugins/xla_cuda*/xla_cuda_plugin.so", "cupy/cuda/cub.*.so",
                             "onnxruntime/capi/libonnxruntime_providers_cuda.so",
                             "llama_cpp/lib/libggml-cuda.so", "tensorrt_libs/libnvinfer.so.*"}) {
        for (const QString& path : expandWildcards(packages + '/' + main)) {
            Program program = examineProgram(path, withWheels(here, packages), snapshot.libraries);
            // Python and the package load the rest themselves, in ways that no file shows.
            program.loads.removeIf([](const Load& load) { return !isCudaLibrary(load.name); });
            for (Load& load : program.loads) {
                if (load.reason == "LD_LIBRARY_PATH" && load.path.startsWith(packages))
                    load.reason = "the environment's NVIDIA wheels";
            }
            if (path.contains("/torch/lib/"))
                program.cudaVersion = torchCuda;
            snapshot.programs << program;
        }
    }
}

/// Its interpreter, its version and what installs into it.
void probeInterpreter(const PythonEnvironment& environment, Facts& facts)
{
    const QString settings = readTextStart(environment.prefix + "/pyvenv.cfg");
    facts.add("python-environment", {}, environment.prefix);
    facts.add("uses-python", {});
    for (const char* name : {"/bin/python3", "/bin/python", "/Scripts/python.exe", "/python.exe"}) {
        if (QFileInfo::exists(environment.prefix + name))
            facts.add("interpreter", {}, environment.prefix + name);
    }
    if (!environment.platform.python.isEmpty())
        facts.add("python", {}, environment.platform.python);
    if (environment.find("pip") == nullptr && settings.contains("\nuv = "))
        facts.add("uses-uv", {});

    // Triton builds a small C module whenever it starts.
    static const QRegularExpression home(R"(^home = (.*)/bin$)", QRegularExpression::MultilineOption);
    const QString base = settings.isEmpty() ? environment.prefix : home.match(settings).captured(1);
    if (environment.find("triton") != nullptr && !base.isEmpty() && !environment.platform.isForWindows &&
        expandWildcards(base + "/include/python" + facts.text("python") + "*/Python.h").isEmpty())
        facts.add("triton-lacks-header",
                  QString("Triton is installed, and %1/include has no Python.h.").arg(base));
}

void probeConda(const PythonEnvironment& environment, Facts& facts)
{
    const QString records = environment.prefix + "/conda-meta/";
    if (!QFileInfo::exists(records))
        return;
    static const QRegularExpression tool(R"(# cmd: \S*?\b(micromamba|mamba)\b)");
    facts.add("uses-conda", {});
    facts.add("conda-tool", {}, tool.match(readTextStart(records + "history")).captured(1));
    facts.add("conda-tool", {}, "conda");
    if (!expandWildcards(records + "pytorch-[0-9]*.json").isEmpty())
        facts.add("conda-torch", "conda installed this PyTorch.");
    for (const char* marker : {"cpuonly", "pytorch-cpu"}) {
        if (!expandWildcards(records + marker + "-*.json").isEmpty())
            facts.add("conda-cpu-markers", {}, marker);
    }
}

/// Its bindings do not name the wheel that holds its libraries.
void probeTensorRt(const PythonEnvironment& environment, Facts& facts)
{
    for (const Package& package : environment.packages) {
        const QString libraries = QString(package.name).replace("-bindings", "-libs");
        if (!package.name.startsWith("tensorrt") || environment.find(libraries) != nullptr)
            continue;
        addFault(facts, "wheel-missing", QString("%1 has no %2 beside it.").arg(package.name, libraries), {},
                 {libraries + "==" + package.version});
    }
}

/// These open CUDA's libraries by names that no file shows, or only with a plug-in.
void probeFrameworks(const PythonEnvironment& environment, Snapshot& snapshot)
{
    Facts& facts = snapshot.facts;
    for (const char* name :
         {"torch", "torchvision", "torchaudio", "tensorflow", "jax", "onnxruntime", "xformers", "vllm"}) {
        if (const Package* package = environment.find(name))
            facts.add(QString("has-") + name, {}, package->version.section('+', 0, 0));
    }
    const auto hasLibrary = [&](const QString& name) {
        return std::ranges::any_of(snapshot.libraries,
                                   [&](const LibraryCopy& copy) { return copy.path.endsWith('/' + name); });
    };
    if (const Package* tensorflow = environment.find("tensorflow")) {
        const QString built = readTextStart(tensorflow->folder + "/tensorflow/python/platform/build_info.py");
        const auto majorOf = [&](const char* key) {
            return QRegularExpression(QString(R"('%1', '(\d+))").arg(key)).match(built).captured(1);
        };
        if (built.contains("'is_cuda_build', False"))
            facts.add("cpu-tensorflow", "TensorFlow's own record says that it was built without CUDA.");
        for (const QString& name : QStringList{"libcudart.so." + majorOf("cuda_version"),
                                               "libcudnn.so." + majorOf("cudnn_version")}) {
            if (name.endsWith('.') || environment.platform.isForWindows || hasLibrary(name) ||
                hasLibrary(name + ".0"))
                continue;
            facts.add("opens-absent-library", {}, name);
            addFault(facts, name.contains("cudnn") ? "cudnn-wheel-missing" : "wheel-missing",
                     QString("TensorFlow %1 opens %2, which was not found.").arg(tensorflow->version, name),
                     {}, {"tensorflow[and-cuda]==" + tensorflow->version});
        }
    }
    const Package* jaxlib = environment.find("jaxlib");
    for (const char* name : {"jax-cuda12-plugin", "jax-cuda13-plugin"}) {
        if (const Package* plugin = environment.find(name);
            plugin != nullptr && jaxlib != nullptr && plugin->version != jaxlib->version)
            facts.add("wrong-jax-plugin",
                      QString("jaxlib is %1, and its plug-in %2.").arg(jaxlib->version, plugin->version));
    }
    if (jaxlib != nullptr && !jaxlib->version.contains("cuda") &&
        environment.packages.keys().filter("jax-cuda").isEmpty())
        facts.add("cpu-jax", QString("jaxlib %1 has no CUDA plug-in beside it.").arg(jaxlib->version),
                  jaxlib->version);
}

} // namespace

void probePython(const QString& prefix, const HostEnvironment& here, Snapshot& snapshot)
{
    QStringList folders = prefix.endsWith("-packages") ? QStringList{prefix} : packageFoldersIn(prefix);
    if (prefix == "/usr")
        folders =
            packageFoldersIn(here.variable("HOME") + "/.local") + packageFoldersIn("/usr/local") + folders;
    if (folders.isEmpty())
        throw InputError(QString("%1 is a folder, but not a Python environment.").arg(prefix));
    for (const QString& packages : folders)
        probePackages(packages, here, snapshot);
    static const QRegularExpression version(R"((?:/python|\bversion\w* = )(3\.\d+))");
    const Platform platform{
        folders.front().endsWith("/Lib/site-packages"),
        version.match(folders.front() + '\n' + readTextStart(prefix + "/pyvenv.cfg")).captured(1)};
    const PythonEnvironment environment{prefix, packagesIn(folders), platform};
    probeInterpreter(environment, snapshot.facts);
    probeConda(environment, snapshot.facts);
    probeFrameworks(environment, snapshot);
    probeTensorRt(environment, snapshot.facts);
    checkWheels(environment, snapshot.facts);
    checkExtensions(environment, snapshot);
    if (snapshot.programs.isEmpty() && environment.find("tensorflow") == nullptr)
        snapshot.facts.add("program-without-cuda",
                           QString("%1 has no CUDA build of a framework that the doctor knows.").arg(prefix));
}

} // namespace warpbench::doctor
