#pragma once

#include "core/kernel/experiment/element_type.h"
#include "core/kernel/source/build.h"

#include <array>
#include <memory>

namespace warpbench::kernel {

/// Some of the GPU's memory, at the address that it had in the program.
struct Range {
    quint64 address = 0;
    quint64 sizeBytes = 0;

    quint64 end() const { return address + sizeBytes; }
    bool contains(quint64 place) const { return place >= address && place - address < sizeBytes; }

    /// It is empty if they share nothing.
    Range within(const Range& other) const;

    static void fields(auto& self, auto&& field)
    {
        field("address", self.address);
        field("bytes", self.sizeBytes);
    }
};

/// Where a launch came from. Unlike the rest of a capture, this may go into reports.
struct Origin {
    Resources resources; ///< Without a symbol there is no capture.
    QString program;
    int launchNumber = 0;
    std::optional<double> timeMs;
    bool isTimeTraced = false; ///< Otherwise it was taken while capturing.
    bool hasManagedMemory = false;
    quint64 reachedBytes = 0;
    quint64 keptBytes = 0;

    bool isGiven() const { return !resources.symbol.isEmpty(); }

    static void fields(auto& self, auto&& field)
    {
        field("resources", self.resources);
        field("program", self.program);
        field("launch", self.launchNumber);
        field("time_ms", self.timeMs);
        field("traced", self.isTimeTraced);
        field("managed", self.hasManagedMemory);
        field("reached_bytes", self.reachedBytes);
        field("kept_bytes", self.keptBytes);
    }
};

/// One launch of another program's kernel. The bulk stays in its file until it is asked for.
struct Capture {
    using Sides = QList<unsigned>;

    /// Bytes of the file.
    struct Blob {
        quint64 offset = 0;
        quint64 sizeBytes = 0;

        static void fields(auto& self, auto&& field)
        {
            field("offset", self.offset);
            field("bytes", self.sizeBytes);
        }
    };

    /// It lies within one page.
    struct Piece : Range {
        Blob before; ///< Empty for zeros.
        Blob after;  ///< Empty if it is the same.
        bool holdsPointers = false;

        static void fields(auto& self, auto&& field)
        {
            Range::fields(self, field);
            field("before", self.before);
            field("after", self.after);
            field("pointers", self.holdsPointers);
        }
    };

    struct Named : Range {
        QString name;

        static void fields(auto& self, auto&& field)
        {
            Range::fields(self, field);
            field("name", self.name);
        }
    };

    /// What the kernel writes, from one of its pointers on.
    struct Output : Named {
        bool isCleared = false; ///< The kernel does not read it. So it starts as zeros, and not as an
                                ///< earlier, equal result.
        bool isRepeatable = true;
        QString type;         ///< Of its numbers, if they are rounded differently each time.
        double tolerance = 0; ///< For those.

        static void fields(auto& self, auto&& field)
        {
            Named::fields(self, field);
            field("cleared", self.isCleared);
            field("repeatable", self.isRepeatable);
            field("type", self.type);
            field("tolerance", self.tolerance);
        }
    };

    static constexpr quint64 pageBytes = 2 << 20;

    Origin origin;
    QString architecture;
    Blob code;
    int symbolIndex = 0;
    Sides grid;
    Sides block;
    Sides cluster; ///< Zeros for none.
    bool isCooperative = false;
    unsigned dynamicSharedBytes = 0;
    int carveout = -1;
    quint64 stackBytes = 0;
    QStringList arguments; ///< The bytes of each, in hexadecimal.
    QList<Named> variables;
    QList<Range> allocations; ///< In order.
    QList<Piece> pieces;      ///< In order. Pages that the kernel does not touch may be missing.
    QList<quint64> targets;   ///< In each allocation, the lowest address that a pointer in memory leads to.
    QList<Output> outputs;
    QString omitted; ///< Such as "the host's memory", if the kernel was given something that is not here.

    /// Of the file that it was read from.
    struct Source;
    std::shared_ptr<const Source> source;

    /// Throws if the file is damaged.
    QByteArray bytesOf(const Blob& blob) const;

    QByteArray argument(qsizetype place) const
    {
        return QByteArray::fromHex(arguments.value(place).toLatin1());
    }

    /// Those that have some of the range.
    QList<Piece> piecesIn(const Range& range) const;

    /// From each pointer up to the next, in order. They are named as in arg2, or as in arg2_8 for one at
    /// byte 8 of a struct.
    QList<Named> spans() const;

    /// The spans that the launch changed, each up to its last change.
    QList<Output> changedSpans() const;

    static void fields(auto& self, auto&& field)
    {
        Origin::fields(self.origin, field);
        field("architecture", self.architecture);
        field("code", self.code);
        field("symbol_index", self.symbolIndex);
        field("grid", self.grid);
        field("block", self.block);
        field("cluster", self.cluster);
        field("cooperative", self.isCooperative);
        field("dynamic_shared_bytes", self.dynamicSharedBytes);
        field("carveout", self.carveout);
        field("stack_bytes", self.stackBytes);
        field("arguments", self.arguments);
        field("variables", self.variables);
        field("allocations", self.allocations);
        field("pieces", self.pieces);
        field("targets", self.targets);
        field("outputs", self.outputs);
        field("omitted", self.omitted);
    }
};

/// Each eight bytes of an argument that may be an address, by their offset.
QList<std::pair<qsizetype, quint64>> wordsIn(const QByteArray& argument);

/// The types of floating-point number that these bytes look like, the smallest first.
QList<ElementType> likelyTypesOf(QByteArrayView bytes);

} // namespace warpbench::kernel
