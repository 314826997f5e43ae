#pragma once

// What a BAM file says about its reads. Tags stay in its binary form until they are written: two letters, a
// type and the value.

#include "core/genome/sequence/alphabet.h"

#include <QList>
#include <QtEndian>

#include <array>
#include <map>
#include <set>
#include <string>

namespace warpbench::genome {

/// 0 for a type that is no number or letter.
inline std::size_t tagValueBytes(char type)
{
    constexpr std::array<std::size_t, 9> sizes{1, 1, 1, 2, 2, 4, 4, 4, 8};
    const std::size_t index = std::string_view("AcCsSiIfd").find(type);
    return index < sizes.size() ? sizes[index] : 0;
}

/// Removes the first tag and returns it. Empty if there is none, or it is damaged.
inline std::string_view takeTag(std::string_view& tags)
{
    if (tags.size() < 4)
        return {};
    std::uint64_t size = 0;
    if (tags[2] == 'Z' || tags[2] == 'H')
        size = tags.find('\0', 3) + 1;
    else if (tags[2] == 'B' && tags.size() >= 8 && std::string_view("cCsSiIf").find(tags[3]) < 7)
        size = 8 + tagValueBytes(tags[3]) * std::uint64_t{qFromLittleEndian<quint32>(&tags[4])};
    else if (tagValueBytes(tags[2]) > 0)
        size = 3 + tagValueBytes(tags[2]);
    const std::string_view tag = tags.substr(0, size <= tags.size() ? size : 0);
    tags.remove_prefix(tag.size());
    return tag;
}

/// `kinds` are as "NMi MDZ", where i stands for any whole number. Programs use one name for different things,
/// and the type tells them apart.
inline bool isTagAmong(std::string_view tag, std::string_view kinds)
{
    const char type = std::string_view("cCsSI").find(tag[2]) == std::string_view::npos ? tag[2] : 'i';
    for (std::size_t at = 0; at < kinds.size(); at += 4) {
        if (kinds[at] == tag[0] && kinds[at + 1] == tag[1] && kinds[at + 2] == type)
            return true;
    }
    return false;
}

/// Base modifications count along the read as it was sequenced, whichever strand a record holds.
constexpr std::string_view modificationTags = "MMZ MLB MNi MmZ MlB";

/// These have a letter for each base, in the order of the record's sequence.
constexpr std::string_view strandTags = "OQZ U2Z E2Z";

/// Of the type Z or H.
inline std::string_view textOfTag(std::string_view tag)
{
    return tag.substr(3, tag.size() - 4);
}

/// For one of `strandTags`.
inline std::string forOtherStrand(std::string_view tag)
{
    const std::string text(textOfTag(tag));
    return std::string(tag.substr(0, 3)) +
           (tag.starts_with("E2") ? otherStrandOf(text) : std::string(text.rbegin(), text.rend())) + '\0';
}

/// The @RG lines of several files. A line that they share is one group.
class ReadGroups {
public:
    /// From an ID in one file to the ID among all. That is empty for a group that came too late.
    using Ids = std::map<std::string, std::string>;

    Ids add(const std::string& samHeader)
    {
        Ids ids;
        for (const QByteArray& line : QByteArray::fromStdString(samHeader).replace('\r', "").split('\n')) {
            const qsizetype field = line.indexOf("\tID:");
            if (!line.startsWith("@RG\t") || field < 0)
                continue;
            const QByteArray id = line.sliced(field + 4).split('\t').front();
            if (ids.contains(id.toStdString()))
                continue;
            if (!m_isClosed && !m_idOfLine.contains(line)) {
                QByteArray own = id;
                for (int number = 2; !m_ids.insert(own).second; ++number)
                    own = id + '-' + QByteArray::number(number);
                m_idOfLine[line] = own.toStdString();
                m_lines += QByteArray(line).replace(field + 4, id.size(), own).toStdString() + '\n';
            }
            ids[id.toStdString()] = m_idOfLine.contains(line) ? m_idOfLine.at(line) : "";
        }
        return ids;
    }

    /// From now on nothing changes, so any thread may read the lines.
    void close() { m_isClosed = true; }

    const std::string& lines() const { return m_lines; }

private:
    std::map<QByteArray, std::string> m_idOfLine;
    std::set<QByteArray> m_ids;
    std::string m_lines;
    bool m_isClosed = false;
};

} // namespace warpbench::genome
