// Finds out, by trying, what a captured launch writes and which of its memory it can do without.

#include "core/capture/capture_job.h"
#include "core/job/supervision.h"
#include "cuda/kernel/parts.h"
#include "cuda/kernel/rig.h"
#include "registry.h"

#include <QDeadlineTimer>
#include <QSet>

namespace warpbench::gpu {
namespace {

using capture::Study;
using kernel::Capture;
using kernel::Range;

class Student {
public:
    Student(Gpu& gpu, const Capture& capture, Study study, const JobContext& context)
        : m_study(std::move(study)),
          m_context(context),
          m_result(capture),
          m_workshop{gpu,
                     {},
                     context.stop,
                     [&context] {
                         throwIfStopped(context.stop);
                         context.progress({"Study the launch", std::nullopt});
                     }},
          m_replay(m_workshop, capture),
          m_kernel(m_replay)
    {
    }

    Capture study()
    {
        settleOutputs();
        const QList<Capture::Named> spans = m_result.spans();
        const QDeadlineTimer deadline(std::chrono::seconds(20));
        for (const bool wantsVariables : {false, true}) {
            for (const Capture::Named& span :
                 wantsVariables && !m_result.outputs.isEmpty() ? QList<Capture::Named>() : spans) {
                const bool isVariable =
                    std::ranges::count(m_result.variables, span.address, &Range::address) > 0;
                if (isVariable == wantsVariables && !span.name.isEmpty() && !deadline.hasExpired())
                    tryCleared(span);
            }
        }
        if (m_study.filler && std::ranges::any_of(m_result.outputs, &Capture::Output::isRepeatable)) {
            for (const Capture::Named& span : spans)
                trim(span);
        }
        return m_result;
    }

private:
    void launch()
    {
        m_workshop.beat();
        m_kernel.runOnce();
    }

    Fingerprint fingerprintOf(const Range& range)
    {
        return m_replay.memory().fingerprintsOf({range}).front();
    }

    bool begins(const QString& trial) const
    {
        constexpr qsizetype mostCrashes = 4;
        m_context.publish({{Study::trialNews, trial}});
        return !m_study.avoided.contains(trial) && m_study.avoided.size() < mostCrashes;
    }

    bool areOutputsRight() const
    {
        return std::ranges::all_of(m_replay.outputs(), [this](const Replay::Output& output) {
            return !output.isRepeatable || m_replay.isAsRecorded(output);
        });
    }

    /// Several launches tell a kernel that does not repeat itself from a replay that lacks something.
    void settleOutputs()
    {
        constexpr int turns = 4;
        QList<Capture::Output>& outputs = m_result.outputs = m_result.changedSpans();
        m_replay.setOutputs(outputs);
        const QList<Range> ranges(outputs.begin(), outputs.end());
        QList<QList<Fingerprint>> seen;
        while (seen.size() < turns) {
            launch();
            seen << m_replay.memory().fingerprintsOf(ranges);
            if (!m_replay.strayWrite().isEmpty())
                throw capture::unrepeatable(
                    "Its replay writes to memory that the program's launch left as it was.",
                    m_result.omitted);
        }
        for (qsizetype place = 0; place < outputs.size(); ++place) {
            const bool varies = std::ranges::any_of(
                seen, [&](const QList<Fingerprint>& one) { return one[place] != seen[0][place]; });
            const bool isExact = !varies && m_replay.isAsRecorded(m_replay.outputs()[place]);
            const bool isRepeatable = isExact || m_replay.allowRounding(place, varies);
            if (!isRepeatable && (!varies || !m_result.omitted.isEmpty()))
                throw capture::unrepeatable(
                    QString("Its replay leaves other values in %1.").arg(outputs[place].name),
                    m_result.omitted);
            outputs[place] = m_replay.outputs()[place];
            outputs[place].isRepeatable = isRepeatable;
        }
        m_replay.setOutputs(outputs);
    }

    /// Whether the kernel does the same with the filler there. If so the filler stays.
    bool doesWithout(const Range& range)
    {
        driver().cuMemsetD8(range.address, static_cast<unsigned char>(m_study.filler.value_or(0)),
                            range.sizeBytes);
        const Fingerprint filled = fingerprintOf(range);
        launch();
        const bool isSame = areOutputsRight() && fingerprintOf(range) == filled;
        if (isSame) {
            m_replay.rememberInputs();
        } else {
            m_replay.memory().restore(range);
            m_replay.strayWrite();
        }
        return isSame;
    }

    /// An array runs on from its pointer, and the rest of its allocation is an allocator's store. So it looks
    /// for the page from which on nothing matters.
    void trim(const Capture::Named& span)
    {
        constexpr qsizetype fewestPages = 2;
        constexpr qsizetype mostZeroPages = 16;
        quint64 needed = span.name.isEmpty() ? span.address : span.address + 1;
        for (const Range& output : m_result.outputs)
            needed = span.contains(output.address) ? std::max(needed, output.end()) : needed;
        QList<Capture::Piece> pages;
        for (const Capture::Piece& piece : m_result.piecesIn(span)) {
            if (piece.holdsPointers || piece.address < needed)
                pages.clear();
            else if (piece.within(span).sizeBytes == Capture::pageBytes)
                pages << piece;
        }
        const bool isVariable = std::ranges::any_of(
            m_result.variables, [&](const Range& variable) { return variable.contains(span.address); });
        if (pages.size() < fewestPages || isVariable ||
            !begins(QString("trim %1 %2").arg(span.address).arg(m_study.filler.value_or(0))))
            return;

        // Zeros in an array look spare to a filler of zeros, so a few pages of them are kept. The last page
        // comes first, since an array that fills its allocation is the usual case.
        qsizetype low = 0;
        qsizetype high = pages.size();
        for (qsizetype first = high - 1; low < high; first = (low + high) / 2) {
            if (doesWithout({pages[first].address, static_cast<quint64>(high - first) * Capture::pageBytes}))
                high = first;
            else
                low = first + 1;
        }
        const qsizetype mostKept = std::min(pages.size(), high + mostZeroPages);
        while (m_study.filler == 0 && high < mostKept && pages[high].before.sizeBytes == 0)
            ++high;
        if (high < pages.size())
            m_result.pieces.removeIf([&](const Range& piece) {
                return piece.address >= pages[high].address && piece.address <= pages.back().address;
            });
        if (m_study.looksForHoles)
            thin(pages.first(high));
    }

    /// A kernel that looks rows up in a large table needs few of its pages. A sample tells whether this is
    /// one.
    void thin(const QList<Capture::Piece>& pages)
    {
        constexpr qsizetype fewestPages = 32;
        const auto isSpare = [this](const Capture::Piece& page) {
            return page.before.sizeBytes > 0 && doesWithout(page);
        };
        if (pages.size() < fewestPages || std::ranges::none_of(std::array{1, 2, 3}, [&](int quarter) {
                return isSpare(pages[pages.size() * quarter / 4]);
            }))
            return;
        QSet<quint64> spare;
        const QDeadlineTimer deadline(std::chrono::seconds(10));
        for (const Capture::Piece& page : pages) {
            if (!deadline.hasExpired() && isSpare(page))
                spare << page.address;
        }
        m_result.pieces.removeIf([&](const Range& piece) { return spare.contains(piece.address); });
    }

    /// A small array shares its piece with others, so the part itself is looked at.
    bool holdsPointers(const Capture::Piece& piece, const Range& span) const
    {
        const Range part = piece.within(span);
        const quint64 first = divideRoundingUp(part.address, 8) * 8;
        return piece.holdsPointers &&
               std::ranges::any_of(
                   kernel::wordsIn(m_result.bytesOf(piece.before)
                                       .mid(static_cast<qsizetype>(first - piece.address),
                                            static_cast<qsizetype>(part.sizeBytes))),
                   [this](const auto& word) { return !m_result.piecesIn({word.second, 1}).isEmpty(); });
    }

    /// In a loop, an output often holds its result already, from the turn before. Any kernel would then pass.
    /// So one that comes out the same from zeros starts as zeros, and that also finds those that the launch
    /// did not change.
    void tryCleared(const Capture::Named& whole)
    {
        Range span{whole.address, 0};
        bool hasValues = false;
        for (const Capture::Piece& piece : m_result.piecesIn(whole)) {
            // Zeros in place of pointers would crash it.
            if (piece.address > span.end() || holdsPointers(piece, whole))
                break;
            span.sizeBytes += piece.within(whole).sizeBytes;
            hasValues = hasValues || piece.before.sizeBytes > 0;
        }
        const QList<Capture::Output> earlier = m_result.outputs;
        const auto known = std::ranges::find(earlier, span.address, &Range::address);
        if (!hasValues || (known != earlier.end() && !known->isRepeatable) ||
            !begins(QString("clear %1").arg(span.address)))
            return;

        Capture::Output output = known != earlier.end()
                                     ? *known
                                     : Capture::Output{{{span.address, 0}, whole.name}, false, true, {}, 0};
        output.isCleared = true;
        driver().cuMemsetD8(span.address, 0, span.sizeBytes);
        m_replay.setStart(span.address, true);
        launch();
        m_replay.setStart(span.address, false);
        output.sizeBytes = std::max<quint64>(output.end(), fingerprintOf(span).endOfValues) - span.address;
        m_replay.memory().restore(span);
        m_replay.strayWrite();
        // Zeros that were there already may be read. If it is read, it is at least known how far it is
        // written.
        const bool isAdopted = output.sizeBytes > 0 && fingerprintOf(output).endOfValues > 0 && adopt(output);
        output.isCleared = false;
        if (!isAdopted && known != earlier.end() && output.sizeBytes > known->sizeBytes)
            adopt(output);
    }

    /// If the launch is then still right.
    bool adopt(const Capture::Output& changed)
    {
        QList<Capture::Output> outputs = m_result.outputs;
        outputs.removeIf([&](const Range& output) { return output.address == changed.address; });
        outputs.insert(std::ranges::upper_bound(outputs, changed.address, {}, &Range::address), changed);
        m_replay.setOutputs(outputs);
        launch();
        const bool isRight = areOutputsRight();
        if (m_replay.strayWrite().isEmpty() && isRight) {
            m_result.outputs = outputs;
            return true;
        }
        m_replay.memory().restore(changed);
        m_replay.setOutputs(m_result.outputs);
        return false;
    }

    Study m_study;
    const JobContext& m_context;
    Capture m_result;
    Workshop m_workshop;
    Replay m_replay;
    Launchable m_kernel;
};

void studyHere(const QJsonObject& /*settings*/, const QJsonObject& details, const JobContext& context)
{
    const auto study = decode<Study>(details);
    const auto [card, placed] = cardAndCapture(std::nullopt, study.folder);
    Gpu gpu(card.index());
    Student student(gpu, placed->capture, study, context);
    try {
        context.publish({{Study::resultNews, encodeFields(student.study())}});
    } catch (const Error&) {
        rethrowExplained();
    }
}

} // namespace
} // namespace warpbench::gpu

warpbench::Job warpbench::capture::Registration::job()
{
    return withParts(runCaptureJob, gpu::studyHere);
}
