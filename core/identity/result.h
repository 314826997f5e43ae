#pragma once

#include "core/base/json_fields.h"
#include "core/identity/align/pair_tally.h"
#include "core/job/run.h"

#include <map>
#include <vector>

namespace warpbench::identity {

/// It goes up whenever the same pair would get other figures, so that old ones are not mixed with new.
constexpr int methodVersion = 3;

/// Pairs that share too little count as this far apart in a matrix and a tree.
constexpr double floorIdentity = 75;

struct Member {
    QString name; ///< Its file, as it was given.
    QString hash; ///< Of its bases, in hexadecimal.
    quint64 bases = 0;
    int records = 0;
    bool isAgainst = false;

    static void fields(auto& self, auto&& field)
    {
        field("name", self.name);
        field("hash", self.hash);
        field("bases", self.bases);
        field("records", self.records);
        field("against", ifAny(self.isAgainst));
    }
};

/// Two genomes that were aligned. Runs store it as it is laid out here.
struct Pair {
    std::uint16_t query;
    std::uint16_t reference;
    Tally tally;

    std::pair<int, int> key() const { return std::minmax<int>({query, reference}); }
};
static_assert(sizeof(Pair) == 24);

/// What is known of two genomes, a and b. All shares are percentages.
struct Likeness {
    std::optional<double> identity; ///< Without it they are below the floor.
    double aAligned = 0;
    double bAligned = 0;
    uint32_t snps = 0;

    /// The identity is of too little of them to say how alike they are.
    bool hasSmallShare() const
    {
        return identity && (std::min(aAligned, bAligned) < 10 || std::max(aAligned, bAligned) < 20);
    }
    bool isTelling() const { return identity && !hasSmallShare(); }

    /// From 0 up to that of the floor.
    double distance() const
    {
        return (100 - std::max(floorIdentity, isTelling() ? identity.value_or(0) : 0)) / 100;
    }

    QString identityText() const;
    QString note() const;
};

/// Tallies by the hashes of the query and the reference.
using KnownPairs = std::map<std::pair<quint64, quint64>, Tally>;

struct Result {
    struct LeftOut {
        QString name;
        QString reason;

        static void fields(auto& self, auto&& field)
        {
            field("name", self.name);
            field("reason", self.reason);
        }
    };

    QList<Member> genomes;   ///< By name, with those that the others are set against last.
    std::vector<Pair> pairs; ///< By key.
    QList<LeftOut> leftOut;

    /// Throws if it is damaged.
    static Result of(const Run& run);
    QJsonObject bulk() const;

    /// For Settings::earlier, and back.
    static QString packed(const Run& run);
    static KnownPairs unpacked(const QString& text);

    /// How many of the first genomes are not among those set against.
    int queryCount() const
    {
        return static_cast<int>(std::ranges::count(genomes, false, &Member::isAgainst));
    }
    int count() const { return static_cast<int>(genomes.size()); }
    bool isAllAgainstAll() const { return genomes.isEmpty() || !genomes.back().isAgainst; }
    QStringList labels() const;

    Likeness likeness(int a, int b) const;
    Likeness likeness(const Pair& pair, int a) const;

    /// Each pair that was asked for, related or not.
    void forEachPair(const std::function<void(int, int, const Likeness&)>& visit) const;
};

} // namespace warpbench::identity
