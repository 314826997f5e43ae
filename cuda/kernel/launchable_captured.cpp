// What a Launchable takes from a capture.

#include "cuda/kernel/launchable.h"

#include <QtEndian>

namespace warpbench::gpu {

using kernel::Capture;

Launchable::Launchable(const Replay& replay)
    : m_cubin(replay.capture().bytesOf(replay.capture().code)), m_replay(&replay)
{
    const Capture& capture = replay.capture();
    load(capture.origin.resources.symbol, capture.architecture);
    takeCapturedShape();
    driver().cuCtxSetLimit(CU_LIMIT_STACK_SIZE, capture.stackBytes);
    driver().cuFuncSetAttribute(m_function, CU_FUNC_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT,
                                capture.carveout);
    requireFit(Card::current());
    for (qsizetype place = 0; place < capture.arguments.size(); ++place)
        m_values << capture.argument(place);
    bindCapturedVariables();
    for (QByteArray& value : m_values)
        m_pointers.push_back(value.data());
}

void Launchable::takeCapturedShape()
{
    constexpr unsigned portableCluster = 8;
    const Capture& capture = m_replay->capture();
    std::ranges::copy(capture.block, m_block.begin());
    std::ranges::copy(capture.grid, m_grid.begin());
    m_sharedBytes = capture.dynamicSharedBytes;
    const auto add = [this](CUlaunchAttributeID id) -> CUlaunchAttributeValue& {
        m_attributes.emplace_back().id = id;
        return m_attributes.back().value;
    };
    if (capture.isCooperative)
        add(CU_LAUNCH_ATTRIBUTE_COOPERATIVE).cooperative = 1;
    const unsigned clusterBlocks = capture.cluster[0] * capture.cluster[1] * capture.cluster[2];
    if (clusterBlocks > 0)
        add(CU_LAUNCH_ATTRIBUTE_CLUSTER_DIMENSION).clusterDim = {capture.cluster[0], capture.cluster[1],
                                                                 capture.cluster[2]};
    if (clusterBlocks > portableCluster)
        driver().cuFuncSetAttribute(m_function, CU_FUNC_ATTRIBUTE_NON_PORTABLE_CLUSTER_SIZE_ALLOWED, 1);
}

/// A module's variables lie elsewhere in each process, so arguments that point to them are changed.
void Launchable::bindCapturedVariables()
{
    for (const Capture::Named& variable : m_replay->capture().variables) {
        CUdeviceptr address = 0;
        std::size_t sizeBytes = 0;
        if (driver().cuModuleGetGlobal.status(&address, &sizeBytes, m_module.get(), variable.name.toUtf8()) !=
            CUDA_SUCCESS)
            continue;
        if (sizeBytes != variable.sizeBytes)
            throw InputError(QString("%1 has %2 bytes, and the captured variable of that name has %3.")
                                 .arg(kernel::kernelNameOf(variable.name), formatCount(sizeBytes),
                                      formatCount(variable.sizeBytes)));
        m_capturedVariables.emplaceBack(address, variable);
        m_capturedPointers << CapturedPointer{{}, variable.address};
        for (QByteArray& value : m_values) {
            for (const auto& [offset, word] : kernel::wordsIn(value)) {
                if (variable.contains(word))
                    qToLittleEndian<quint64>(address + word - variable.address, value.data() + offset);
            }
        }
    }
}

/// `place` is what captured() was given: an argument, and a byte within it.
QByteArray Launchable::capturedBytes(const kernel::Argument& argument, const QList<kernel::Value>& place)
{
    const Capture& capture = m_replay->capture();
    const std::int64_t index = place.front().toWhole();
    const std::int64_t offset = place.size() > 1 ? place[1].toWhole() : 0;
    const QByteArray whole = capture.argument(index);
    if (whole.isEmpty())
        throw InputError(QString("%1 is captured(%2), and the captured kernel has %3, counted from 0.")
                             .arg(argument.name, QString::number(index),
                                  formatCount(capture.arguments.size(), "argument", "arguments")));
    if (offset < 0 || offset + argument.sizeBytes() > whole.size())
        throw InputError(QString("%1 takes %2 bytes from byte %3 of captured argument %4, which has %5.")
                             .arg(argument.name)
                             .arg(argument.sizeBytes())
                             .arg(offset)
                             .arg(index)
                             .arg(whole.size()));
    const QByteArray bytes = whole.sliced(offset, argument.sizeBytes());
    for (const auto& word : kernel::wordsIn(bytes)) {
        // Of two pointers to one array, the one that may write names it.
        const CapturedPointer pointer{argument.isPointer ? argument.name : QString(), word.second,
                                      argument.type};
        m_capturedPointers.insert(argument.isPointer && !argument.isConstant ? 0 : m_capturedPointers.size(),
                                  pointer);
    }
    return bytes;
}

} // namespace warpbench::gpu
