#include "cuda/kernel/compiler.h"

#include "core/base/file_names.h"
#include "core/base/saturated.h"

#include <QElapsedTimer>
#include <QRegularExpression>

#include <numeric>

namespace warpbench::gpu {
namespace {

using namespace kernel;

constexpr const char* verbose = "--ptxas-options=-v";
constexpr const char* nameMapFile = "__nv_name_map"; // Where NVRTC finds the errors of name expressions.

/// What cub.cuh gives device code.
QString cubHeader()
{
    QString text;
    for (const char* name : {"block/block_discontinuity", "block/block_exchange", "block/block_histogram",
                             "block/block_load", "block/block_radix_sort", "block/block_reduce",
                             "block/block_scan", "block/block_store", "warp/warp_reduce", "warp/warp_scan"})
        text += QString("#include <cub/%1.cuh>\n").arg(name);
    return text;
}

/// libcu++ takes a while to read, so it stands in for the standard library only where that is used.
QString standardHeadersFor(const DeviceCode& code)
{
    static const QHash<QString, QString> headers{{"numeric_limits", "limits"}, {"array", "array"},
                                                 {"complex", "complex"},       {"tuple", "tuple"},
                                                 {"pair", "utility"},          {"swap", "utility"}};
    static const QRegularExpression trait(
        R"(\A(is_|enable_if|conditional|remove_|decay|integral_constant|make_(un)?signed|(true|false)_type))");
    QString text;
    for (const QString& word : code.words.contains("std") ? code.words : QSet<QString>()) {
        if (const QString header = word.contains(trait) ? "type_traits" : headers.value(word);
            !header.isEmpty())
            text += QString("#include <cuda/std/%1>\n").arg(header);
    }
    return text.isEmpty() ? text : text + "namespace std { using namespace ::cuda::std; }\n";
}

/// Programs often get these through a library's header, such as cuBLAS's, which is left out.
QString halfHeadersFor(const DeviceCode& code)
{
    QString text;
    for (const auto& [word, header] : {std::pair{"__half", "fp16"},
                                       {"__half2", "fp16"},
                                       {"half2", "fp16"},
                                       {"__float2half", "fp16"},
                                       {"__half2float", "fp16"},
                                       {"__nv_bfloat16", "bf16"},
                                       {"nv_bfloat16", "bf16"}})
        text += code.words.contains(word) ? QString("#include <cuda_%1.h>\n").arg(header) : "";
    return text;
}

QStringList variablesOf(const Problem& problem)
{
    QStringList names = problem.code.variables;
    names.removeIf([&](const QString& name) {
        return std::ranges::count(problem.experiment.values, name.section("::", -1),
                                  &Experiment::Named::first) == 0;
    });
    names.removeDuplicates();
    return names;
}

int launchBoundOf(const QString& symbol, const QString& ptx)
{
    const QRegularExpression bound(".entry " + symbol + R"(\([^{]*?\.maxntid ([\d, ]+))");
    const QString sides = bound.match(ptx).captured(1);
    int threads = 1;
    for (const QString& side : sides.split(','))
        threads *= side.toInt();
    return threads;
}

qsizetype parameterCountOf(const QString& symbol, const QString& ptx)
{
    qsizetype count = 0;
    while (ptx.contains(symbol + "_param_" + QString::number(count)))
        ++count;
    return count;
}

} // namespace

Compiler::Compiler(const Settings& settings, int cuda, const QString& architecture)
    : m_nvrtc(cuda),
      m_problem(settings, [this](const QString& name) { return m_nvrtc.hasHeader(name); }),
      m_architecture(settings.architecture.isEmpty() ? architecture : settings.architecture)
{
}

Nvrtc::Input Compiler::inputFor(const Order& order) const
{
    static const QString prelude = QString::fromUtf8(readFileStart(":/kernels/prelude.cuh", 1 << 20));
    // The prelude needs C++17, and NVRTC always optimises.
    static const QRegularExpression needless(R"(\A(-O\d|--?std=c\+\+(03|11|14))\z)");
    Nvrtc::Input input{m_problem.mainName,
                       {},
                       {{"warpbench_prelude.h", prelude}, {"warpbench_cub.h", cubHeader()}},
                       m_problem.experiment.options,
                       {},
                       order.wantsListing};
    input.source = "#include \"warpbench_prelude.h\"\n" + standardHeadersFor(m_problem.code) +
                   halfHeadersFor(m_problem.code) + m_problem.definesOf(order.variant) + m_problem.code.main;
    for (const auto& [name, text] : m_problem.code.headers)
        input.headers.emplaceBack(name, text);
    input.options.removeIf([](const QString& option) { return option.contains(needless); });
    input.options << "-arch=" + m_architecture << "-default-device" << verbose;
    if (order.isDebug || order.wantsListing)
        input.options << (order.isDebug ? "-G" : "-lineinfo");
    return input;
}

/// A template is built only if it is named, and so is a static kernel.
QStringList Compiler::otherKernels() const
{
    const DeviceCode& code = m_problem.code;
    QStringList names;
    for (const QString& launch : code.launched) {
        if (const DeviceCode::Kernel* kernel = code.kernelNamed(launch))
            names << kernel->name + launch.sliced(launch.indexOf('<'));
    }
    for (const DeviceCode::Kernel& kernel : code.kernels)
        names << QStringList(kernel.isTemplate ? 0 : 1, kernel.name);
    names.removeDuplicates();
    return names;
}

Compiled Compiler::compile(const Order& order, const std::stop_token& stop) const
{
    QElapsedTimer timer;
    timer.start();
    const Experiment& experiment = m_problem.experiment;
    const QString kernel = order.isForLaunch || m_problem.hasKernel()
                               ? m_problem.kernelOf(experiment.launch, order.variant)
                               : "";
    const QString reference =
        experiment.reference.kernel.isEmpty() ? "" : m_problem.kernelOf(experiment.reference, order.variant);
    const QStringList variables = order.isForLaunch ? variablesOf(m_problem) : QStringList();
    Nvrtc::Input input = inputFor(order);
    for (const QString& name : {kernel, reference}) {
        if (!name.isEmpty())
            input.nameExpressions << name << QStringList(order.isForLaunch ? 1 : 0, signatureProbe(name));
    }
    for (const QString& name : variables)
        input.nameExpressions << '&' + name << variableProbe(name);

    // The others are guesses. The compiler says which it does not know, by their lines.
    QStringList guesses = order.isForLaunch ? QStringList() : otherKernels();
    guesses.removeIf([&](const QString& name) { return input.nameExpressions.contains(name); });
    Compiled compiled;
    Nvrtc::Output output;
    for (bool triesAgain = true; triesAgain;) {
        Nvrtc::Input own = input;
        own.nameExpressions << guesses;
        output = m_nvrtc.compile(own, stop);
        compiled.build = {m_architecture, version(), {}, {}, {}, {}};
        compiled.build.readLog(output.log);
        triesAgain = guesses.removeIf([&](const QString& name) {
            return output.cubin.isEmpty() && output.log.contains("nv_mangled_name " + name + '\n');
        }) > 0;
    }
    if (output.cubin.isEmpty() &&
        compiled.build.firstError().isEmpty()) { // With -v, NVRTC loses the errors of ptxas.
        input.options.removeAll(verbose);
        output = m_nvrtc.compile(input, stop);
        compiled.build.readLog(output.log);
    }
    compiled.cubin = output.cubin;
    const auto entryOf = [&](const QString& name) {
        const DeviceCode::Kernel* found = m_problem.code.kernelNamed(name);
        return Compiled::Entry{output.symbols.value(name),
                               argumentsIn(output.symbols.value(signatureProbe(name)),
                                           found ? found->parameters : QStringList())};
    };
    compiled.kernel = entryOf(kernel);
    compiled.reference = entryOf(reference);
    for (const QString& name : variables)
        compiled.variables << Compiled::Entry{
            output.symbols.value('&' + name),
            argumentsIn(output.symbols.value(variableProbe(name)), {name.section("::", -1)})};
    if (output.cubin.isEmpty() && compiled.build.firstError().isEmpty())
        compiled.build.diagnostics << Diagnostic{{}, 0, "error", output.log.simplified().left(500)};
    explain(compiled.build);
    addOccupancy(compiled, order, output.ptx);
    if (!order.isForLaunch)
        checkLaunchLines(compiled, order, output.ptx);
    if (order.wantsListing)
        compiled.build.ptx = Listing::ofPtx(output.ptx, m_problem.mainName);
    compiled.milliseconds = static_cast<double>(timer.elapsed());
    return compiled;
}

void Compiler::explain(Build& build) const
{
    static const QRegularExpression undefined(R"re(identifier "(\w+)" is undefined)re");
    const bool hasFailed = !build.firstError().isEmpty();
    const bool hasOwnError = std::ranges::any_of(
        build.diagnostics, [](const Diagnostic& one) { return one.isError() && one.file != nameMapFile; });
    // The prelude may define a macro that the source defines too.
    build.diagnostics.removeIf([&](const Diagnostic& one) {
        return (one.file == nameMapFile && (hasOwnError || one.message.contains("Error in parsing"))) ||
               (!one.isError() && (one.file == nameMapFile || one.file.startsWith("warpbench_") ||
                                   one.message.contains("redefin")));
    });
    for (Diagnostic& one : build.diagnostics) {
        const QString name = undefined.match(one.message).captured(1);
        if (one.file == nameMapFile && m_problem.code.hostFunctions.contains(name))
            one = {m_problem.mainName, 0, one.severity,
                   name + " is a host function. To make it a kernel, mark it __global__"};
        else if (one.file == nameMapFile)
            one = {m_problem.mainName, 0, one.severity, "in the name of the kernel: " + one.message};
        else if (one.message.endsWith(Diagnostic::atEnd)) // The code has one line before the file's own.
            one = {m_problem.mainName, static_cast<int>(m_problem.code.main.trimmed().count('\n')),
                   one.severity, one.message};
        else if (m_problem.code.hostFunctions.contains(name))
            one.message += ". It is a host function: mark it __device__";
        else if (one.message.contains("cannot open source file"))
            one.message += ". It comes with the CUDA Toolkit: set CUDA_HOME to one";
    }
    for (const QString& name : m_problem.code.missingHeaders)
        build.diagnostics << Diagnostic{m_problem.mainName, 0, "warning",
                                        name +
                                            " was not found, and was left out. -I names a folder to look in"};
    build.diagnostics << m_problem.doubts;
    if (hasFailed) {
        build.kernels.clear();
        return;
    }
    for (const DeviceCode::Kernel& kernel :
         build.kernels.isEmpty() ? m_problem.code.kernels : QList<DeviceCode::Kernel>()) {
        if (kernel.isTemplate)
            build.diagnostics << Diagnostic{
                m_problem.mainName, 0, "warning",
                QString("the arguments of the template %1 are not known. Add '// lab: kernel %1<…>'")
                    .arg(kernel.name)};
    }
}

/// The lines that only a launch needs. They are warnings, since --set may yet give what they lack.
void Compiler::checkLaunchLines(Compiled& compiled, const Order& order, const QString& ptx) const
{
    Build& build = compiled.build;
    const Experiment& experiment = m_problem.experiment;
    QList<Expression> lines{experiment.launch.grid, experiment.launch.threads, experiment.tolerance,
                            experiment.bytes, experiment.operations};
    std::ranges::transform(experiment.expected, std::back_inserter(lines), &Experiment::Named::second);
    lines.removeIf([](const Expression& line) { return !line.isGiven(); });
    try {
        const Scope scope = m_problem.scopeOf(order.variant);
        for (const Expression& line : lines)
            line.evaluate(scope);
        for (const QString& symbol : {compiled.kernel.symbol, compiled.reference.symbol}) {
            // Macros can hide the parameters' names.
            const DeviceCode::Kernel* kernel = m_problem.code.kernelNamed(kernelNameOf(symbol));
            if (kernel == nullptr || kernel->parameters.size() != parameterCountOf(symbol, ptx))
                continue;
            for (const QString& name : m_problem.unsetParametersOf(*kernel, order.variant))
                build.diagnostics << Diagnostic{
                    kernel->file, kernel->line, "warning",
                    QString("the argument %1 of %2 has no value. Add '// lab: %1 = …'")
                        .arg(name, kernel->name)};
        }
    } catch (const Error& error) {
        build.diagnostics.emplaceBack(Diagnostic::of(error)).severity = "warning";
    }
}

/// At the experiment's block, or else at the kernel's launch bound, or else at 256 threads.
void Compiler::addOccupancy(Compiled& compiled, const Order& order, const QString& ptx) const
{
    constexpr int usualThreads = 256;
    const int capability = QString(m_architecture).remove(QRegularExpression("\\D")).toInt();
    const Experiment& experiment = m_problem.experiment;
    for (Resources& kernel : compiled.build.kernels) {
        const Experiment::Launch& launch =
            kernel.symbol == compiled.reference.symbol ? experiment.reference : experiment.launch;
        const int bound = launchBoundOf(kernel.symbol, ptx);
        QList<double> sides{static_cast<double>(bound > 0 ? bound : usualThreads)};
        double sharedBytes = kernel.sharedBytes;
        if (launch.block.isGiven())
            launch.block.use(m_problem.scopeOf(order.variant), [&](const Value& block) {
                sides.clear();
                std::ranges::transform(block.toList(), std::back_inserter(sides), &Value::toNumber);
                if (sides.isEmpty() || sides.size() > 3 || std::ranges::min(sides) < 1)
                    throw InputError("A block has from one to three sides, each of at least 1.");
            });
        if (launch.shared.isGiven())
            launch.shared.use(m_problem.scopeOf(order.variant),
                              [&](const Value& bytes) { sharedBytes += bytes.toNumber(); });
        const int threads = saturated<int>(
            std::min(std::accumulate(sides.begin(), sides.end(), 1.0, std::multiplies()), 1e6));
        kernel.occupancy =
            Occupancy::of(capability, threads, kernel.registers, saturated<int>(std::min(sharedBytes, 1e9)));
        if (sides.value(2) > Occupancy::deepestBlock || (bound > 0 && threads > bound))
            kernel.occupancy = {threads, 0, 0, "block size"};
    }
}

} // namespace warpbench::gpu
