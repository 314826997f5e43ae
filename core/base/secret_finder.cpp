#include "core/base/secret_finder.h"

#include <QRegularExpression>

#include <array>

namespace warpbench {
namespace {

enum class Certainty : std::uint8_t {
    None,
    Faint,  ///< A word such as "key", which prose has too.
    Likely, ///< Unless the value is a plain number, as in --token-dropout 0.1.
    Sure,
};

QRegularExpression caseless(const QString& pattern)
{
    return QRegularExpression(pattern, QRegularExpression::CaseInsensitiveOption);
}

/// Most names and texts have none of these, and need no closer look.
const QRegularExpression& hint()
{
    static const QRegularExpression pattern =
        caseless("token|secret|pass|pw|key|credential|auth|cookie|sig|pat|ngrok");
    return pattern;
}

/// As api_key, from --api-key, apiKey or API_KEY_2.
QString plainName(const QString& name)
{
    static const QRegularExpression gap(R"((?<=[a-z])(?=[A-Z])|[^A-Za-z]+)");
    return name.split(gap, Qt::SkipEmptyParts).join('_').toLower();
}

Certainty certaintyOf(const QString& name)
{
    static const QRegularExpression aboutOne(
        R"(\A(no|ask|skip)_|_(file|path|dir|folder|ids?|name|env|var|type|size|len|length|limit|count|budget|dim)"
        R"(|stdin|mode|method|sock|helper|store|url|format|column|field|level|loss)\z)");
    static const QRegularExpression harmless(
        R"((\A|_)(pad|eos|bos|eot|unk|sep|cls|mask|start|end|stop|special|per|max|min|num|next|first|last|new)"
        R"(|image|placeholder|initializer|sort|label|input|output|text|target|cache|primary|foreign|partition|metric)"
        R"(|dispatch|public|forward|backward|single|multi|two|second|query|class|instance|trigger|unique|think|eod|sos)_(token|key|pass|auth)(_|\z))"
        R"(|\A(fastq|fast5|pod5)_pass\z)"); // Nanopore's folders.
    static const QRegularExpression sure(R"(pass(word|wd|phrase|code)|secret(?!ar)|credential|_pwd\z)");
    static const QRegularExpression likely(
        R"(token\z|(\A|_)token_|(api|access|private|license|auth)_?key|authorization\z|_(key|pass|auth|pat|pw|cookie|sig|signature)\z)");
    static const QRegularExpression faint(R"(\A(key|pass|pwd|pw|auth|pat|cookie|sig|signature|ngrok)\z)");
    if (!name.contains(hint()))
        return Certainty::None;
    const QString plain = plainName(name);
    if (name == "PWD" || plain.contains(aboutOne))
        return Certainty::None;
    if (plain.contains(sure))
        return Certainty::Sure;
    if (plain.contains(harmless))
        return Certainty::None;
    if (plain.contains(likely))
        return Certainty::Likely;
    return plain.contains(faint) ? Certainty::Faint : Certainty::None;
}

bool isValueSecret(const QString& value, Certainty certainty)
{
    // A mask, a variable's name, or a word for nothing.
    static const QRegularExpression standIn = caseless(
        R"(\A(\[masked[\]:].*|\[masked|\$\{?(?-i:[A-Z_]+)\}?|\$\(.*|%\w+%|<[^>]*>|[…*]*|true|false|none|null|yes|no)\z)");
    static const QRegularExpression number(R"(\A[-+]?\d{0,5}(\.\d+)?(e-?\d+)?\z)");
    return !value.contains(standIn) && (certainty == Certainty::Sure || !value.contains(number));
}

/// Whether the word that begins at `begin` is all one name and one value, rather than a script for a shell.
bool isWholeWord(const QString& text, qsizetype begin, qsizetype end)
{
    static const QRegularExpression blank(R"([ \t\n])");
    static const QRegularExpression setsVariables(R"((\A|[/\x1f])(env|-e|--env)(\x1f\w+=[^\x1f]*)*\x1f\z)");
    constexpr qsizetype lookBack = 4096;
    if (end < 0 || (begin > 0 && text[begin - 1] != wordSeparator))
        return false;
    return text[begin] == '-' || !text.sliced(begin, end - begin).contains(blank) ||
           text.first(begin).right(lookBack).contains(setsVariables);
}

/// The value after a name and its separator, without any quotes around it.
Secret valueAfter(const QString& text, const QRegularExpressionMatch& named)
{
    static const QRegularExpression inText = caseless(
        R"(\G(?:(?:Bearer|Basic|Token) +|[(\[](?=["']))?+(?|\\"(.*?)\\"|[bfr]?"((?:[^"\\\n\x1f]|\\.)*+)|[bfr]?'([^'\n\x1f]*+))"
        R"(|((?:(?!&&|</|&\w+=|[,)\]}]*+(?:[\s"'\x1f]|\z)|[;|](?:\s|\w+[=\s\x1f]|\w*\z))[^\s"'\x1f])*+)))");
    const qsizetype begin = named.capturedEnd();
    const qsizetype wordEnd = text.indexOf(wordSeparator, begin);
    if (named.captured(2) == wordSeparator ||
        (named.captured(2) == '=' && isWholeWord(text, named.capturedStart(), wordEnd)))
        return {begin, wordEnd < 0 ? text.size() : wordEnd, named.captured(1)};
    const QRegularExpressionMatch value = inText.match(text, begin, QRegularExpression::NormalMatch,
                                                       QRegularExpression::DontCheckSubjectStringMatchOption);
    return {value.capturedStart(1), value.capturedEnd(1), named.captured(1)};
}

/// NAME=VALUE, "name": "value", --name VALUE and "the password is VALUE".
void findByName(const QString& text, QList<Secret>& secrets)
{
    static const QRegularExpression named(
        R"((?<![\w.-])([\w.-]{1,100}+)(?:\\?["'])?+\]?+(=(?!=)|: (?:str|string) = | *(?:=>|=(?!=)|:(?!:)) *(?:\n\s*(?=["']))?| \.{3,} |>(?=[^<\s]+</)|\x1f|["']?, ["']| is:? | +(?:\\\n\s*)?))");
    static const QRegularExpression isProse = caseless(R"((unexpected|expected|invalid|before|illegal) \z)");
    if (!text.contains(hint()))
        return;
    for (const QRegularExpressionMatch& match : named.globalMatch(text)) {
        const QString name = match.captured(1);
        const Certainty certainty = certaintyOf(name);
        if (certainty == Certainty::None)
            continue;
        const QString separator = match.captured(2).trimmed();
        const Secret secret = valueAfter(text, match);
        const QString value = text.mid(secret.begin, secret.end - secret.begin);
        bool isNamed = separator == '=';
        if (separator.startsWith(':') || separator.startsWith('.') || separator.endsWith('>'))
            isNamed = certainty > Certainty::Faint &&
                      !text.first(match.capturedStart()).right(12).contains(isProse);
        else if (name.startsWith('-'))
            isNamed = isNamed || !value.startsWith('-');
        else if (!isNamed) // Only the look of the value tells "password hunter2" from "password is wrong".
            isNamed = certainty > Certainty::Faint && value.size() >= 6 &&
                      (std::ranges::any_of(value, [](QChar letter) { return letter.isDigit(); }) ||
                       (separator.startsWith("is") && value != value.toLower())) &&
                      !value.contains('=') && !value.startsWith('-');
        if (isNamed && isValueSecret(value, certainty))
            secrets << secret;
    }
}

/// However the two are set apart, as in a table, in YAML or in a sentence.
void findNearName(const QString& text, QList<Secret>& secrets)
{
    // Digits, capitals and small letters that change places several times, and are no address, symbol or part
    // of a path.
    static const QRegularExpression random(
        R"((?<![\w/\\.-])(?!0x|_Z|GPU-)(?=[\w-]{0,100}?(?:(?:\d++[A-Za-z]++){3}|(?:[a-z]{1,3}[A-Z\d]{1,4}){3}[a-z]{1,3}+(?![a-z])))[\w-]{12,200}+(?![/\\]|\.\w))");
    static const QRegularExpression word(R"([A-Za-z][\w-]*)");
    constexpr qsizetype reach = 60;
    if (!text.contains(hint()))
        return;
    for (const QRegularExpressionMatch& value : random.globalMatch(text)) {
        const QString before = QStringView(text).first(value.capturedStart()).right(reach).toString();
        QStringList words;
        for (const QRegularExpressionMatch& match : word.globalMatch(before))
            words.prepend(match.captured());
        for (const QString& name : words.mid(0, 2)) {
            if (certaintyOf(name) != Certainty::None)
                secrets << Secret{value.capturedStart(), value.capturedEnd(), name};
        }
    }
}

struct Shape {
    const char* name;
    const char* pattern; ///< The secret is its match, from any \K on.
};

constexpr auto shapes = std::to_array<Shape>({
    {"hf_token", R"(\b(?:hf|api_org)_[A-Za-z0-9]{20,})"},
    {"github_token", R"(\b(?:gh[pousr]|github_pat)_\w{20,})"},
    {"aws_access_key_id", R"(\b(?:AKIA|ASIA)[A-Z0-9]{16}\b)"},
    {"api_key",
     R"(\b(?:sk-|nvapi-|xai-|pplx-|gsk_|r8_|lsv2_|wandb_v1_|[sr]k_(?:live|test)_|AIza)(?=[\w-]*[A-Z\d])(?![a-z\d]{1,12}(?:-[a-z\d]{1,12})+(?![\w-]))[\w-]{20,})"},
    {"access_token",
     R"(\b(?:glpat-|xox[a-z]-|xapp-|pypi-Ag|dckr_pat_|tskey-|dop_v1_|hvs\.|ya29\.|SG\.)[\w.-]{16,}[\w-])"},
    {"access_token", R"(\b(?:npm_[A-Za-z0-9]{36}|dapi[0-9a-f]{32}|eyJ[\w-]{8,}+\.eyJ[\w-]{8,}+\.[\w-]*))"},
    {"access_token", R"(\b[Bb]earer \K(?=[\w.~+/-]*\d)[\w.~+/=-]{12,})"},
    {"access_token",
     R"((?:anaconda\.org/t/|hooks\.slack\.com/services/(?:\w+/){2}|api/webhooks/\d+/)\K[\w-]{10,})"},
    {"access_token", R"(https?://\K(?:[\w-]{20,}+|(?=[\w-]*\d)[\w-]{12,}+(?=@))(?=(?::[\w-]*)?@))"},
    {"access_token", R"(\bbot\d{6,}:\K[\w-]{30,})"},
    {"private_key", R"(-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----\K(?:(?!-----END)[^\x1f])++)"},
    {"url_password",
     R"(://[^\s/:'"\x1f]{0,100}+:(?!\d{1,5}/|\[masked|\$[{A-Z])\K[^\s'"\x1f]{1,200}(?=@[\w\[]))"},
    {"cookie", R"(\b[Cc]ookie: \K(?!\[masked)[^\n'"\x1f]++)"},
    {"user_password",
     R"(\bcurl\b[^\n]{0,300}?[ \x1f](?:-u|--user)[ =\x1f]?['"]?[^\s:\x1f]++:\K(?!\[masked|\$)[^\s'"\x1f]++)"},
    {"user_password", R"([Aa]uth ?[=(] ?[(\[]?["'][^"'\n]{1,100}["'], ?["']\K[^"'\n]++)"},
    {"login_password",
     R"(\b(?:sshpass|login|mysql\w*)[ \x1f](?:[^\n]{0,200}?[ \x1f])??-p[ \x1f]?['"]?\K(?!\[masked|\$)[^\s'"\x1f]++)"},
    {"wandb_api_key", R"(\bwandb[ \x1f]login(?:[ \x1f]--\w+)*[ \x1f]\K[\w-]{20,})"},
});

/// One pass tells whether any is there, which for nearly all text it is not.
void findByShape(const QString& text, QList<Secret>& secrets)
{
    static const auto [any, each] = [] {
        QStringList patterns;
        QList<QRegularExpression> expressions;
        for (const Shape& shape : shapes)
            // A terminal's colour code ends in a letter, and so would hide where a word begins.
            expressions.emplaceBack(
                patterns.emplaceBack(QString(shape.pattern).replace(R"(\b(?:)", R"((?:\b|(?<=\dm))(?:)")));
        return std::pair(QRegularExpression(patterns.join('|')), expressions);
    }();
    if (!text.contains(any))
        return;
    for (qsizetype index = 0; const Shape& shape : shapes) {
        for (const QRegularExpressionMatch& match : each[index++].globalMatch(text)) {
            if (!match.capturedView().startsWith(u"[masked"))
                secrets << Secret{match.capturedStart(), match.capturedEnd(), shape.name};
        }
    }
}

} // namespace

QList<Secret> findSecrets(const QString& text)
{
    QList<Secret> secrets;
    findByName(text, secrets);
    findNearName(text, secrets);
    findByShape(text, secrets);
    return secrets;
}

bool isSecret(const QString& name, const QString& value)
{
    const Certainty certainty = certaintyOf(name);
    return certainty != Certainty::None && isValueSecret(value, certainty);
}

} // namespace warpbench
