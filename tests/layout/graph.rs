//! Which top modules of a crate use which. A name that the root re-exports counts for the module
//! that it comes from.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::path::Path;

use syn::{Item, Visibility};

use crate::paths::{Read, RootNames, imports, is_for_tests, items_of};

/// For each module the ones that it uses, each with a name that it takes from there.
pub struct Graph(BTreeMap<String, BTreeMap<String, String>>);

impl Graph {
    pub fn of(root: &Path, read: Read<'_>) -> Self {
        let items = syn::parse_file(&read(root).unwrap()).unwrap().items;
        let folder = root.parent().unwrap();
        let mut modules = BTreeMap::new();
        let mut uses = BTreeMap::new();
        for item in &items {
            if let Item::Mod(module) = item
                && !is_for_tests(&module.attrs)
            {
                let name = module.ident.to_string();
                uses.insert(name.clone(), RootNames::in_module(module, folder, read));
                modules.insert(name, items_of(module, folder, read));
            }
        }
        let homes = homes(&items, &modules);
        let edges_of = |(module, names): (String, BTreeSet<String>)| {
            let used = homes.iter().filter(|(name, home)| {
                **home != module && (names.contains(*name) || names.contains("*"))
            });
            let edges = used.map(|(name, home)| (home.clone(), name.clone()));
            let edges = edges.collect();
            (module, edges)
        };
        Self(uses.into_iter().map(edges_of).collect())
    }

    /// The shortest one through each module, as `a → b (Name) → a (Other)`.
    pub fn cycles(&self) -> Vec<String> {
        let mut seen = BTreeSet::new();
        let cycles = self.0.keys().filter_map(|start| self.shortest_cycle(start));
        let new = cycles.filter(|cycle| seen.insert(BTreeSet::from_iter(cycle.clone())));
        let step = |pair: &[&str]| format!(" → {} ({})", pair[1], self.0[pair[0]][pair[1]]);
        new.map(|cycle| cycle[0].to_owned() + &String::from_iter(cycle.windows(2).map(step)))
            .collect()
    }

    fn shortest_cycle<'a>(&'a self, start: &'a str) -> Option<Vec<&'a str>> {
        let (mut ways, mut reached) = (VecDeque::from([vec![start]]), BTreeSet::new());
        while let Some(way) = ways.pop_front() {
            for next in self.0[*way.last()?].keys().filter(|it| reached.insert(*it)) {
                let longer = [&way[..], &[next]].concat();
                if next == start {
                    return Some(longer);
                }
                ways.push_back(longer);
            }
        }
        None
    }
}

/// The module behind each name of the root.
fn homes(root: &[Item], modules: &BTreeMap<String, Vec<Item>>) -> BTreeMap<String, String> {
    let mut homes = BTreeMap::from_iter(modules.keys().map(|name| (name.clone(), name.clone())));
    for item in root {
        let Item::Use(import) = item else { continue };
        for (path, name) in imports(&import.tree) {
            let first = path.iter().find(|it| *it != "self" && *it != "crate");
            if let Some((home, items)) = first.and_then(|it| modules.get_key_value(it)) {
                let names = match name.as_str() {
                    "*" => items.iter().flat_map(public_names).collect(),
                    _ => vec![name],
                };
                homes.extend(names.into_iter().map(|name| (name, home.clone())));
            }
        }
    }
    homes
}

fn public_names(item: &Item) -> Vec<String> {
    let (visibility, name) = match item {
        Item::Const(it) => (&it.vis, &it.ident),
        Item::Enum(it) => (&it.vis, &it.ident),
        Item::Fn(it) => (&it.vis, &it.sig.ident),
        Item::Mod(it) => (&it.vis, &it.ident),
        Item::Static(it) => (&it.vis, &it.ident),
        Item::Struct(it) => (&it.vis, &it.ident),
        Item::Trait(it) => (&it.vis, &it.ident),
        Item::Type(it) => (&it.vis, &it.ident),
        Item::Use(it) if !matches!(it.vis, Visibility::Inherited) => {
            let names = imports(&it.tree).into_iter().map(|(_, name)| name);
            return names.filter(|name| name != "*").collect();
        }
        _ => return Vec::new(),
    };
    Vec::from_iter((!matches!(visibility, Visibility::Inherited)).then(|| name.to_string()))
}
