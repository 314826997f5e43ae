#include "cuda/kernel/launchable.h"

#include "core/base/units.h"

#include <cstdio>
#include <numeric>

namespace warpbench::gpu {
namespace {

using kernel::Argument;
using kernel::Value;

std::array<unsigned, 3> sidesOf(const kernel::Expression& expression, const kernel::Scope& scope,
                                const std::array<unsigned, 3>& divisors = {1, 1, 1})
{
    std::array<unsigned, 3> sides{1, 1, 1};
    expression.use(scope, [&](const Value& value) {
        const QList<Value> items = value.toList();
        for (qsizetype axis = 0; axis < items.size(); ++axis) {
            if (axis >= std::ssize(sides))
                throw InputError("There are at most three sides.");
            const std::int64_t side = (items[axis].toWhole() + divisors.at(axis) - 1) / divisors.at(axis);
            if (side < 1 || side > INT32_MAX)
                throw Refusal(QString("A side of %1 cannot be launched.").arg(items[axis].toString()));
            sides.at(axis) = static_cast<unsigned>(side);
        }
    });
    return sides;
}

QString sidesText(const std::array<unsigned, 3>& sides)
{
    QStringList parts{formatCount(sides[0]), formatCount(sides[1]), formatCount(sides[2])};
    while (parts.size() > 1 && parts.back() == "1")
        parts.removeLast();
    return parts.join(" × ");
}

/// By its place, as arg0, or else by its name. A T1 file's arg0 is the name under which the value is.
QString nameIn(const kernel::Scope& scope, const Argument& argument, qsizetype place)
{
    const QString byPlace = QString("arg%1").arg(place);
    if (!scope.contains(byPlace))
        return argument.name;
    return scope[byPlace].kind == Value::Kind::Text ? scope[byPlace].text : byPlace;
}

/// A kernel with as many parameters as the captured one gets those that it is not given from there.
kernel::Scope withCapturedArguments(kernel::Scope scope, const QList<Argument>& arguments,
                                    const kernel::Capture& capture)
{
    for (qsizetype place = 0; place < arguments.size() && arguments.size() == capture.arguments.size();
         ++place) {
        const Argument& argument = arguments[place];
        if (!scope.contains(nameIn(scope, argument, place)) &&
            argument.sizeBytes() == capture.argument(place).size())
            scope[argument.name] = {
                Value::Kind::Recipe, 0, "captured", {Value::whole(static_cast<double>(place))}};
    }
    return scope;
}

void requireValues(const QList<Argument>& arguments, const kernel::Scope& scope, bool hasCapture)
{
    QStringList missing;
    QStringList lines;
    for (qsizetype place = 0; const Argument& argument : arguments) {
        if (scope.contains(nameIn(scope, argument, place++)))
            continue;
        missing << argument.typeText() + ' ' + argument.name;
        const char* buffer = argument.isConstant ? "random(1 << 20)" : "zeros(1 << 20)";
        const char* usual = argument.isPointer ? buffer : "…";
        lines
            << QString("// lab: %1 = %2").arg(argument.name, hasCapture ? "captured(ARGUMENT, BYTE)" : usual);
    }
    if (!missing.isEmpty())
        throw InputError(QString("The kernel needs values for: %1.").arg(missing.join(", ")),
                         "Give them with --set, or in the file:\n" + lines.join('\n'));
}

QByteArray bytesFor(const Argument& argument, const Value& value)
try {
    QByteArray bytes;
    if (value.text == "pack")
        bytes = kernel::packed(value.items);
    else if (argument.type == kernel::ElementType::Opaque)
        throw InputError("A struct needs its members.", "Write such as pack(\"iif\", 1, 2, 0.5).");
    for (const Value& item : value.text == "pack" ? QList<Value>() : value.toList())
        bytes += kernel::bytesOf(item, argument.type);
    if (bytes.size() != argument.elementBytes)
        throw InputError(
            QString("That makes %1 bytes, and it has %2.").arg(bytes.size()).arg(argument.elementBytes));
    return bytes;
} catch (const Error& error) {
    throw InputError(
        QString("%1 is of the type %2. %3").arg(argument.name, argument.typeText(), error.message()),
        error.advice());
}

std::shared_ptr<Buffer> bufferFor(const QString& name, const Argument& argument, const Value& recipe,
                                  Workshop& workshop, Buffers& buffers)
{
    std::shared_ptr<Buffer>& buffer = buffers[name + ' ' + kernel::infoOf(argument.type).name];
    if (!buffer || buffer->recipe() != recipe.toString()) {
        buffer.reset();
        buffer = std::make_shared<Buffer>(workshop, argument, recipe, name);
    }
    return buffer;
}

} // namespace

Launchable::Launchable(const Compiled& compiled, const Compiled::Entry& entry,
                       const kernel::Experiment::Launch& launch, const kernel::Scope& scope,
                       Workshop& workshop, Buffers& buffers, const Replay* replay)
    : m_cubin(compiled.cubin), m_replay(replay)
{
    const kernel::Scope full =
        replay ? withCapturedArguments(scope, entry.arguments, replay->capture()) : scope;
    requireValues(entry.arguments, full, replay != nullptr);
    load(entry.symbol, compiled.build.architecture);
    setShape(launch, full);
    requireFit(workshop.gpu.card());
    bindArguments(entry.arguments, full, workshop, buffers);
    if (replay)
        bindCapturedVariables();
    for (const Compiled::Entry& variable : compiled.variables)
        bindVariable(variable, full, workshop, buffers);
    for (QByteArray& value : m_values)
        m_pointers.push_back(value.data());
}

void Launchable::load(const QString& symbol, const QString& architecture)
{
    CUmodule module = nullptr;
    const CUresult status = driver().cuModuleLoadData.status(&module, m_cubin.constData());
    if (status == CUDA_ERROR_NO_BINARY_FOR_GPU)
        throw UsageError(QString("Code for %1 does not run on this GPU.").arg(architecture),
                         "Leave --arch out.");
    check(status, "cuModuleLoadData");
    m_module.reset(module);
    driver().cuModuleGetFunction(&m_function, module, symbol.toUtf8());
}

void Launchable::setShape(const kernel::Experiment::Launch& launch, const kernel::Scope& scope)
{
    if (m_replay != nullptr)
        takeCapturedShape();
    else if (!launch.grid.isGiven() && !launch.threads.isGiven())
        throw InputError(
            "The launch has no size.",
            "Add such as '// lab: threads n', or '// lab: block 16, 16; grid n // 16, n // 16'.");
    const std::pair captured{m_block, m_grid};
    if (launch.block.isGiven())
        m_block = sidesOf(launch.block, scope);
    if (launch.grid.isGiven() || launch.threads.isGiven())
        m_grid =
            launch.grid.isGiven() ? sidesOf(launch.grid, scope) : sidesOf(launch.threads, scope, m_block);
    if (launch.shared.isGiven())
        launch.shared.use(scope, [this](const Value& bytes) {
            m_sharedBytes = static_cast<unsigned>(std::clamp<std::int64_t>(bytes.toWhole(), 0, INT32_MAX));
        });
    if (std::pair(m_block, m_grid) != captured)
        std::erase_if(m_attributes, [](const CUlaunchAttribute& one) {
            return one.id == CU_LAUNCH_ATTRIBUTE_CLUSTER_DIMENSION;
        });
}

void Launchable::requireFit(const Card& card) const
{
    const auto attribute = [this](CUfunction_attribute which) {
        int value = 0;
        driver().cuFuncGetAttribute(&value, which, m_function);
        return value;
    };
    const double threads = std::accumulate(m_block.begin(), m_block.end(), 1.0, std::multiplies());
    const int registers = attribute(CU_FUNC_ATTRIBUTE_NUM_REGS);
    if (threads > 1024 || m_block[2] > kernel::Occupancy::deepestBlock)
        throw Refusal(QString("It cannot launch: a block of %1 is more than the 1,024 threads that CUDA "
                              "allows, or the 64 in z.")
                          .arg(sidesText(m_block)));
    if (const int most = attribute(CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK); threads > most)
        throw Refusal(
            QString("It cannot launch: its block has %1 threads, and %2 %3.")
                .arg(formatCount(threads),
                     threads * (registers + 7) > 65536
                         ? QString("at %1 registers each, the 65,536 that a block can have suffice for")
                               .arg(registers)
                         : "its __launch_bounds__ allow",
                     formatCount(most)));
    if (std::max(m_grid[1], m_grid[2]) > UINT16_MAX)
        throw Refusal(QString("It cannot launch: its grid is %1, and CUDA allows 65,535 in y and z.")
                          .arg(sidesText(m_grid)));
    const double sharedBytes =
        static_cast<double>(m_sharedBytes) + attribute(CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES);
    if (const int most = card.attribute(CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN);
        sharedBytes > most)
        throw Refusal(QString("It cannot launch: it takes %1 of shared memory, and a block can have %2.")
                          .arg(formatByteSum(sharedBytes), formatByteSum(most)));
    if (m_sharedBytes > 0)
        driver().cuFuncSetAttribute(m_function, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES,
                                    static_cast<int>(m_sharedBytes));
}

void Launchable::bindArguments(const QList<Argument>& arguments, const kernel::Scope& scope,
                               Workshop& workshop, Buffers& buffers)
{
    for (const Argument& argument : arguments) {
        const QString name = nameIn(scope, argument, m_values.size());
        const Value value = scope.value(kernel::Experiment::recipeKey(name), scope[name]);
        if (m_replay != nullptr && value.kind == Value::Kind::Recipe && value.text == "captured") {
            m_values << capturedBytes(argument, value.items);
            continue;
        }
        CUdeviceptr address = 0;
        if (argument.isPointer && (!value.isNumber() || value.isTrue())) {
            m_uses << Use{name, argument, value, bufferFor(name, argument, value, workshop, buffers)};
            address = addressOf(m_uses.back().buffer->data());
        }
        m_values << (argument.isPointer ? QByteArray(reinterpret_cast<const char*>(&address), sizeof address)
                                        : bytesFor(argument, value));
    }
}

void Launchable::bindVariable(const Compiled::Entry& variable, const kernel::Scope& scope, Workshop& workshop,
                              Buffers& buffers)
{
    const Argument& argument = variable.arguments.front();
    const Value value = scope[argument.name];
    const std::shared_ptr<Buffer> buffer = bufferFor(
        argument.name, argument, value.isNumber() ? Value::list({value}) : value, workshop, buffers);
    CUdeviceptr address = 0;
    std::size_t sizeBytes = 0;
    driver().cuModuleGetGlobal(&address, &sizeBytes, m_module.get(), variable.symbol.toUtf8());
    if (buffer->sizeBytes() > sizeBytes)
        throw InputError(QString("%1 has %2 bytes, and its value has %3.")
                             .arg(argument.name, formatCount(sizeBytes), formatCount(buffer->sizeBytes())));
    m_variables.emplaceBack(address, buffer);
    m_capturedVariables.removeIf([&](const auto& captured) { return captured.first == address; });
}

QString Launchable::shapeText() const
{
    const auto counted = [](const Sides& sides, const QString& noun) {
        return sidesText(sides) + ' ' + noun + (sides == Sides{1, 1, 1} ? "" : "s");
    };
    return counted(m_grid, "block") + " of " + counted(m_block, "thread");
}

void Launchable::restore(bool isOnlyWritten) const
{
    for (const Use& use : m_uses) {
        if (!isOnlyWritten || !use.argument.isConstant)
            use.buffer->restore();
    }
    if (m_replay != nullptr) {
        m_replay->restoreOutputs();
        for (const auto& [address, range] : m_capturedVariables) {
            const auto isWritten = [&own = range](const kernel::Range& output) {
                return own.within(output).sizeBytes > 0;
            };
            if (!isOnlyWritten || std::ranges::any_of(m_replay->outputs(), isWritten))
                driver().cuMemcpyDtoD(address, range.address, range.sizeBytes);
        }
    }
    for (const auto& [address, buffer] : m_variables)
        driver().cuMemcpyDtoD(address, addressOf(buffer->data()), buffer->sizeBytes());
}

void Launchable::launch(CUstream stream) const
{
    const CUlaunchConfig shape{m_grid[0],
                               m_grid[1],
                               m_grid[2],
                               m_block[0],
                               m_block[1],
                               m_block[2],
                               m_sharedBytes,
                               stream,
                               const_cast<CUlaunchAttribute*>(m_attributes.data()),
                               static_cast<unsigned>(m_attributes.size())};
    const CUresult status =
        driver().cuLaunchKernelEx.status(&shape, m_function, const_cast<void**>(m_pointers.data()), nullptr);
    if (status == CUDA_ERROR_COOPERATIVE_LAUNCH_TOO_LARGE)
        throw Refusal(
            "It cannot launch: the launch is cooperative, and not all its blocks fit on the GPU at once.");
    if (status == CUDA_ERROR_LAUNCH_OUT_OF_RESOURCES || status == CUDA_ERROR_OUT_OF_MEMORY)
        throw Refusal("It cannot launch: the GPU has too few registers for it, or too little memory for its "
                      "threads' local memory.");
    check(status, "cuLaunchKernelEx");
}

void Launchable::runOnce() const
{
    restore(false);
    launch();
    const CUresult status = driver().cuCtxSynchronize.status();
    std::ignore = std::puts(""); // What the kernel has printed may not end its line.
    check(status, "cuCtxSynchronize");
    for (const auto& [address, range] : m_capturedVariables)
        driver().cuMemcpyDtoD(range.address, address, range.sizeBytes);
}

} // namespace warpbench::gpu
