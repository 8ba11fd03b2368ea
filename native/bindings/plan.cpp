#include "bindings/plan.hpp"

#include "index/multisets.hpp"

namespace hr {
namespace {

template <class T>
T field(nb::handle value, const char* name) {
    T result;
    require(nb::try_cast(value.attr(name), result), name);
    return result;
}

std::vector<u8> bytes_field(nb::handle value, const char* name) {
    return Buffer(value.attr(name)).copy<u8>();
}

Kinds read_kinds(nb::handle from) {
    Kinds kinds;
    const std::vector<u8> of = bytes_field(from, "of");
    require(of.size() == 256, "a kind is needed for each byte");
    std::copy(of.begin(), of.end(), kinds.of);
    kinds.example = bytes_field(from, "examples");
    for (const u8 supply : bytes_field(from, "supply")) kinds.supply.push_back(supply);
    return kinds;
}

Plan::Index index_named(const std::string& name) {
    const std::string names[] = {"ordered", "unordered", "sums", "split", "subsets"};
    const auto found = std::find(std::begin(names), std::end(names), name);
    require(found != std::end(names), "no such index");
    return Plan::Index(found - names);
}

void make_deck(Deck* self, int ranks, const std::vector<int>& suit_classes, bool unlimited,
               const std::vector<std::tuple<int, int, int, int, bool, int>>& cards) {
    std::vector<CardInfo> infos;
    for (const auto& [number, rank, suit, supply, wild, pile] : cards)
        infos.push_back({number, rank, suit, supply, wild, pile});
    new (self) Deck(ranks, suit_classes, unlimited, infos);
}

void make_classifier(Classifier* self, const std::vector<std::tuple<u64, u64, GroupSet>>& faces,
                     const std::vector<std::pair<int, u64>>& groups) {
    std::vector<Classifier::Face> its_faces;
    std::vector<Classifier::Group> its_groups;
    for (const auto& [key, key_in_group, counted_by] : faces)
        its_faces.push_back({key, key_in_group, counted_by});
    for (const auto& [need, salt] : groups) its_groups.push_back({need, salt});
    new (self) Classifier(its_faces, std::move(its_groups));
}

void make_classes(Classes* self, const Deck& deck, const Classifier& classifier, int size,
                  Score top, nb::handle keys, nb::handle values, u32 span, nb::handle weights,
                  nb::handle reachable) {
    Positions positions{span, Buffer(weights).copy<u32>(), Buffer(reachable).copy<u64>(), {}};
    new (self) Classes(deck, classifier, size, top, Buffer(keys).copy<u64>(),
                       Buffer(values).copy<Score>(), std::move(positions));
}

// The rows hold two bytes for each face.
void class_keys(const Classifier& classifier, nb::handle rows, int width, GroupSet looked_at,
                nb::handle keys) {
    const Buffer from(rows), to(keys, Buffer::OUTPUT);
    require(width >= 1 && width <= MAX_PLAYING && from.size() * 4 == to.size() * size_t(width),
            "a key is needed for each row");
    with_constant<1, MAX_PLAYING>(width, [&](auto n) {
        for (size_t i = 0; i < to.size() / 8; i++) {
            u16 faces[n()];
            for (int c = 0; c < n(); c++)
                faces[c] = load<u16>(from.data() + 2 * (i * n() + c)) % Classifier::MAX_FACES;
            const u64 key = classifier.key<n()>(faces, looked_at);
            std::memcpy(to.data() + 8 * i, &key, 8);
        }
    });
}

nb::bytes multisets(const std::vector<int>& supply, int size) {
    require(size >= 1 && size <= MAX_PLAYING && supply.size() <= MAX_RANKS, "too many multisets");
    std::vector<u8> all;
    each_multiset(supply, size,
                  [&](const u8* kinds) { all.insert(all.end(), kinds, kinds + size); });
    return nb::bytes(all.data(), all.size());
}

}  // namespace

Plan read_plan(nb::handle from, std::shared_ptr<const Scorer> inner) {
    Plan plan;
    plan.index = index_named(field<std::string>(from, "method"));
    plan.own = field<int>(from, "own");
    plan.board = field<int>(from, "board");
    plan.use_own = field<std::optional<int>>(from, "use_own").value_or(-1);
    plan.kinds = read_kinds(from.attr("kinds"));
    for (nb::handle look : from.attr("looks"))
        plan.looks.push_back({read_kinds(look.attr("kinds")), field<GroupSet>(look, "looked_at"),
                              field<size_t>(look, "shares_with")});
    plan.groups_only_help = field<bool>(from, "groups_only_help");
    plan.listable = field<bool>(from, "listable");
    std::vector<u8> seen_at = bytes_field(from, "seen_at");
    seen_at.resize(MAX_SUITS);
    std::copy(seen_at.begin(), seen_at.end(), plan.seen_at);
    plan.cover = bytes_field(from, "cover");
    plan.inner = std::move(inner);
    plan.cost = field<double>(from, "cost");
    plan.build_cost = field<double>(from, "build_cost");
    return plan;
}

void bind_classes(nb::module_& module) {
    module.attr("KEY_FORMAT") = Classifier::FORMAT;
    module.def("multisets", multisets);
    nb::class_<Deck>(module, "Deck").def("__init__", make_deck);
    nb::class_<Classifier>(module, "Classifier")
        .def("__init__", make_classifier)
        .def("keys", class_keys);
    nb::class_<Classes>(module, "Classes")
        .def("__init__", make_classes)
        .def("position_of", &Classes::position_of);
}

}  // namespace hr
