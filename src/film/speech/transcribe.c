// The stages run here look words up and walk decision trees. They add, multiply and compare; flite
// calls libm only to make audio. They do read numbers and letters through the C library, so they
// run in the "C" locale.
#include "film/speech/internal.h"

#include "core/base/memory.h"

#include <errno.h>
#include <flite/flite.h>
#include <locale.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

// flite installs no header for these.
void usenglish_init(cst_voice *voice);
cst_lexicon *cmu_lex_init(void);

static bool is_among(const char *word, const char *const *words, int count) {
    for (int i = 0; i < count; i++)
        if (strcmp(word, words[i]) == 0)
            return true;
    return false;
}

static bool word_is(const cst_item *word, const char *word_class) {
    return strcmp(ffeature_string(word, "gpos"), word_class) == 0;
}

// The syllable that a word is stressed on when it stands alone; NULL when it has no vowel.
static cst_item *main_syllable(const cst_item *word) {
    cst_item *first = NULL;
    for (cst_item *syllable = item_daughter(item_as(word, "SylStructure")); syllable;
         syllable = item_next(syllable)) {
        bool has_vowel = false;
        for (const cst_item *phone = item_daughter(syllable); phone; phone = item_next(phone))
            has_vowel = has_vowel || strcmp(ffeature_string(phone, "ph_vc"), "+") == 0;
        if (has_vowel && ffeature_int(syllable, "stress"))
            return syllable;
        if (has_vowel && !first)
            first = syllable;
    }
    return first;
}

static bool is_weak_pronoun(const cst_item *word) {
    static const char *const PRONOUNS[] = {"it", "me", "you", "him", "her", "us", "them"};
    return is_among(item_name(word), PRONOUNS, COUNT_OF(PRONOUNS));
}

static void accent(cst_item *syllable) {
    item_set_int(syllable, "prominent", 1);
    item_set_string(syllable, "stress", "1");
    item_set_string(syllable, "accent", "H*");
}

static void place_chosen_accents(const cst_item *phrase) {
    for (const cst_item *word = item_daughter(phrase); word; word = item_next(word)) {
        cst_item *syllable = main_syllable(word);
        if (syllable && ffeature_int(word, "R:Token.parent.chosen")) {
            accent(syllable);
            item_set_int(syllable, "emphatic", 1);
        }
    }
}

// Accents each content word, and the last word of the phrase unless it is a pronoun. flite alone
// would leave a final particle, as in "go on", without stress.
static void place_accents(const cst_item *phrase) {
    cst_item *last = NULL;
    for (const cst_item *word = item_daughter(phrase); word; word = item_next(word)) {
        cst_item *syllable = main_syllable(word);
        if (!syllable || (last && is_weak_pronoun(word)))
            continue;
        last = syllable;
        if (word_is(word, "content") && !is_weak_pronoun(word) && ffeature_int(syllable, "stress"))
            item_set_int(syllable, "prominent", 1);
    }
    if (last)
        accent(last);
}

static bool phrase_asks(const cst_item *phrase) {
    static const char *const OPENERS[] = {"what", "who",   "whom", "whose", "which",
                                          "when", "where", "why",  "how"};
    const char *mark = ffeature_string(item_last_daughter(phrase), "R:Token.parent.punc");
    return strchr(mark, '?') &&
           !is_among(item_name(item_daughter(phrase)), OPENERS, COUNT_OF(OPENERS));
}

// flite neither expands nor looks up a token that has "phones".
static void mark_token(cst_item *token, const Delivery *delivery) {
    char word[LIMIT_WORD_LETTERS + 1];
    const char *name = item_name(token);
    if (!spelling_next_word(&name, word))
        return;
    item_set_int(token, "chosen", names_find(&delivery->stress, word) >= 0);
    char *phonemes = lexicon_find(delivery->phonemes, word);
    if (phonemes)
        item_set(token, "phones", val_readlist_string(phonemes));
    free(phonemes);
}

static void analyse(cst_utterance *utterance, const cst_lexicon *lexicon,
                    const Delivery *delivery) {
    default_tokenization(utterance);
    for (cst_item *token = relation_head(utt_relation(utterance, "Token")); token;
         token = item_next(token))
        mark_token(token, delivery);
    default_textanalysis(utterance);
    default_pos_tagger(utterance);
    default_phrasing(utterance);
    default_lexical_insertion(utterance);
    default_pause_insertion(utterance);
    cart_intonation(utterance);
    for (cst_item *phrase = relation_head(utt_relation(utterance, "Phrase")); phrase;
         phrase = item_next(phrase)) {
        if (delivery->stress.count)
            place_chosen_accents(phrase);
        else
            place_accents(phrase);
        item_set_int(phrase, "asking", phrase_asks(phrase));
    }
    lexicon->postlex(utterance);
    cart_duration(utterance);
}

static bool read_phone(const cst_item *segment, Phone *phone) {
    *phone = (Phone){.duration = ffeature_float(segment, "end") - ffeature_float(segment, "p.end")};
    const cst_item *own = item_as(segment, "SylStructure");
    if (own) {
        phone->stressed = ffeature_int(own, "parent.stress");
        phone->accented = ffeature_int(own, "parent.prominent");
        phone->emphatic = ffeature_int(own, "parent.emphatic");
        phone->asking = ffeature_int(own, "parent.parent.R:Phrase.parent.asking");
        phone->starts_word = !item_prev(own) && !item_prev(item_parent(own));
        phone->coda = true;
        for (const cst_item *later = own; later; later = item_next(later))
            phone->coda = phone->coda && strcmp(ffeature_string(later, "ph_vc"), "+") != 0;
    }
    return phoneme_find(item_name(segment), &phone->phoneme);
}

static bool read_phones(cst_utterance *utterance, Speech *speech, Error *error) {
    size_t capacity = 0, count = 0;
    for (const cst_item *segment = relation_head(utt_relation(utterance, "Segment")); segment;
         segment = item_next(segment)) {
        Phone phone;
        if (!read_phone(segment, &phone))
            return error_set(error, "it needs the unknown phoneme '%s'", item_name(segment));
        if (phone.phoneme == PH_PAUSE && (!count || speech->phones[count - 1].phoneme == PH_PAUSE))
            continue;
        speech->phones = memory_grow(speech->phones, &capacity, count + 1, sizeof phone);
        speech->phones[count++] = phone;
    }
    if (count && speech->phones[count - 1].phoneme == PH_PAUSE)
        count--;
    speech->phone_count = (int)count;
    return count > 0 || error_set(error, "it has no words that can be pronounced");
}

// flite reports a failure by a jump to `cst_errjmp`, and exits when that is not set.
static bool run_flite(const char *text, const Delivery *delivery, Speech *speech, Error *error) {
    cst_voice *volatile voice = NULL;
    cst_utterance *volatile utterance = NULL;
    bool read;
    jmp_buf escape;
    cst_errjmp = &escape;
    errno = 0;
    if (setjmp(escape)) {
        memory_check_errno(errno);
        read = error_set(error, "flite could not read it");
    } else {
        voice = new_voice();
        usenglish_init(voice);
        cst_lexicon *lexicon = cmu_lex_init();
        feat_set(voice->features, "lexicon", lexicon_val(lexicon));
        utterance = new_utterance();
        utt_set_input_text(utterance, text);
        utt_init(utterance, voice);
        analyse(utterance, lexicon, delivery);
        read = read_phones(utterance, speech, error);
    }
    cst_errjmp = NULL;
    delete_utterance(utterance);
    delete_voice(voice);
    return read;
}

bool transcribe(const char *text, const Delivery *delivery, Speech *speech, Error *error) {
    static pthread_mutex_t flite_lock = PTHREAD_MUTEX_INITIALIZER; // flite has global state
    locale_t plain = memory_checked(newlocale(LC_ALL_MASK, "C", (locale_t)0));
    locale_t users = uselocale(plain);
    pthread_mutex_lock(&flite_lock);
    bool read = run_flite(text, delivery, speech, error);
    pthread_mutex_unlock(&flite_lock);
    uselocale(users);
    freelocale(plain);
    return read;
}
