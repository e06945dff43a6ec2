//! Holds the JSON Schemas to what the code reads and writes. Those in `schemas/` are put together
//! from the `schema.json` of each family and of `src/pack`; `INSTA_UPDATE=always` writes them anew.

use std::collections::BTreeSet;

use packgen::Profile;
use serde_json::{Value, json};

use crate::{families, full, profile_names, project_path};

const DIALECT: &str = "https://json-schema.org/draft/2020-12/schema";

fn fragment(folder: &str) -> Value {
    let text = std::fs::read_to_string(project_path(&format!("src/{folder}/schema.json"))).unwrap();
    serde_json::from_str(&text).unwrap()
}

fn joined(parts: [&Value; 2]) -> Value {
    parts
        .into_iter()
        .filter_map(Value::as_object)
        .flatten()
        .map(|(key, value)| (key, value.clone()))
        .collect()
}

fn reference(name: &str) -> Value {
    json!({ "$ref": format!("#/$defs/{name}") })
}

/// Each family's `record` or `level` with the members that all families have, and what they refer to.
fn definitions(form: &str) -> Value {
    let mut all = json!({});
    for family in families() {
        let (own, mut common) = (fragment(&format!("families/{family}")), fragment("pack")[form].take());
        let mut required = vec![json!("number"), json!("id"), json!("seed"), json!("score")];
        let id = Profile::load(crate::profiles_of(&family).next().unwrap()).unwrap().level("").unwrap().id();
        common["id"]["pattern"] = format!("^{}[0-9a-f]{{16}}$", &id[..1]).into();
        if form == "level" {
            common["family"] = json!({ "const": family });
            required.push(json!("family"));
        }
        required.extend(own[form]["required"].as_array().unwrap().iter().cloned());
        let properties = joined([&common, &own[form]["properties"]]);
        all[&family] = json!({ "type": "object", "required": required, "properties": properties });
        all = joined([&all, &own["$defs"]]);
    }
    all
}

fn source(name: &str) -> Value {
    let any_of = |others: &[&str]| -> Value {
        families().iter().map(String::as_str).chain(others.iter().copied()).map(reference).collect()
    };
    match name {
        "level" => json!({
            "$schema": DIALECT,
            "title": "A full packgen level",
            "description": "As export --format jsonl and show --json print it. Later releases may add members.",
            "oneOf": any_of(&[]),
            "$defs": definitions("level"),
        }),
        "pack-line" => json!({
            "$schema": DIALECT,
            "title": "A line of a packgen pack",
            "description": "The header, a level's compact record, or the closing line. Later releases may add members.",
            "oneOf": any_of(&["header", "closing"]),
            "$defs": joined([
                &joined([&json!({ "family": { "enum": families() } }), &fragment("pack")["$defs"]]),
                &definitions("record"),
            ]),
        }),
        _ => profile_schema(),
    }
}

fn camel_case(key: &str) -> String {
    let mut words = key.split('_');
    let first = words.next().unwrap().to_owned();
    words.fold(first, |start, word| start + &word[..1].to_uppercase() + &word[1..])
}

/// The schema of a table in which every key may also be written in camelCase, but not in both ways.
fn with_camel_case(mut table: Value) -> Value {
    let mut required = table.as_object_mut().unwrap().shift_remove("required").unwrap_or(json!([]));
    let required = required.as_array_mut().unwrap();
    let mut in_either_spelling = Vec::new();
    for (key, schema) in table["properties"].as_object().unwrap().clone() {
        let other = camel_case(&key);
        if other == key {
            continue;
        }
        table["properties"][&other] = schema;
        table["dependentSchemas"][&other] = json!({ "not": { "required": [key] } });
        if let Some(at) = required.iter().position(|name| *name == key) {
            required.remove(at);
            in_either_spelling.push(json!({ "anyOf": [{ "required": [key] }, { "required": [other] }] }));
        }
    }
    if !required.is_empty() {
        table["required"] = json!(required);
    }
    if !in_either_spelling.is_empty() {
        table["allOf"] = in_either_spelling.into();
    }
    table
}

fn profile_schema() -> Value {
    let fragment = |family: &String| fragment(&format!("families/{family}"));
    let params_of = |family: &String| {
        let mut then = json!({ "properties": { "params": reference(family) } });
        if fragment(family)["params"].get("required").is_some() {
            then["required"] = json!(["params"]);
        }
        json!({ "if": { "properties": { "family": { "const": family } } }, "then": then })
    };
    with_camel_case(json!({
        "$schema": DIALECT,
        "title": "A packgen profile",
        "description": "The TOML file. Every key may be written in snake_case or in camelCase.",
        "type": "object",
        "required": ["id", "family"],
        "properties": {
            "id": { "type": "string", "description": "Up to 100 letters, digits, _, - and dots." },
            "family": { "enum": families() },
            "display_name": { "type": "string" },
            "where": {
                "description": "Conditions that every level meets, such as \"blanks <= 9\".",
                "type": ["array", "string"],
                "items": { "type": "string" },
            },
            "params": { "type": "object" },
        },
        "additionalProperties": false,
        "allOf": families().iter().map(params_of).collect::<Value>(),
        "$defs": families().iter().map(|family| (family, with_camel_case(fragment(family)["params"].take()))).collect::<Value>(),
    }))
}

#[test]
fn the_published_schemas_are_up_to_date() {
    for name in ["level", "pack-line", "profile"] {
        let (path, text) =
            (project_path(&format!("schemas/{name}.schema.json")), format!("{:#}\n", source(name)));
        if std::env::var("INSTA_UPDATE").is_ok_and(|update| update == "always") {
            std::fs::write(&path, &text).unwrap();
        }
        assert!(std::fs::read_to_string(&path).unwrap() == text, "{name}: run with INSTA_UPDATE=always");
    }
}

/// The schemas allow new members for their readers' sake. Closed, they must name all of today's.
fn close(schema: &mut Value) {
    if schema["type"] == "object" && schema.get("properties").is_some() {
        schema["additionalProperties"] = false.into();
    }
    schema.as_object_mut().into_iter().flat_map(|members| members.values_mut()).for_each(close);
}

fn validator(name: &str) -> impl Fn(&Value) -> Result<(), String> {
    let (mut schema, mut schemas, mut compiler) = (source(name), boon::Schemas::new(), boon::Compiler::new());
    close(&mut schema);
    compiler.add_resource("urn:schema", schema).unwrap();
    let index = compiler.compile("urn:schema", &mut schemas).unwrap();
    move |value| schemas.validate(value, index).map_err(|error| format!("{error:#}"))
}

#[test]
fn records_and_levels_of_every_profile_fit() {
    let (line, level) = (validator("pack-line"), validator("level"));
    for name in profile_names() {
        for made in Profile::load(name).unwrap().generate("schemas", 3).unwrap() {
            let mut record: Value = serde_json::from_str(made.record()).unwrap();
            assert_eq!((line(&record), level(&full(&made))), (Ok(()), Ok(())));
            record["unknown"] = 1.into();
            assert!(line(&record).is_err() && level(&record).is_err());
        }
    }
}

#[test]
fn every_line_of_the_sample_packs_fits() {
    // `build --check` holds the samples to the code.
    let line = validator("pack-line");
    for family in families() {
        let file = std::fs::File::open(project_path(&format!("packs/samples/{family}.jsonl.zst"))).unwrap();
        for text in String::from_utf8(zstd::decode_all(file).unwrap()).unwrap().lines() {
            assert_eq!(line(&serde_json::from_str(text).unwrap()), Ok(()));
        }
    }
}

#[test]
fn the_profile_schema_has_exactly_the_keys_of_the_code() {
    let (profile, schema) = (validator("profile"), source("profile"));
    for name in profile_names() {
        let text = std::fs::read_to_string(project_path(&format!("profiles/{name}.toml"))).unwrap();
        let mut written: Value = toml::from_str(&text).unwrap();
        assert_eq!(profile(&written), Ok(()));

        let refusal = Profile::load_with(name, ["zzzzzzzzzzzz=1"]).unwrap_err().to_string();
        let known: BTreeSet<_> = refusal.split_once("valid names: ").unwrap().1.split(", ").collect();
        let described = &schema["$defs"][written["family"].as_str().unwrap()]["properties"];
        let spellings: BTreeSet<_> =
            known.iter().flat_map(|&key| [key.to_owned(), camel_case(key)]).collect();
        assert_eq!(spellings, described.as_object().unwrap().keys().cloned().collect());

        for (key, most) in known.iter().filter_map(|key| Some((key, described[key]["maximum"].as_u64()?))) {
            assert!(Profile::load_with(name, [format!("{key}={}", most + 1)]).is_err(), "{name}: {key}");
        }
        written["params"]["zzzzzzzzzzzz"] = json!(1);
        assert!(profile(&written).is_err());
    }
}

#[test]
fn the_profile_schema_takes_the_spellings_that_the_code_takes() {
    let profile = validator("profile");
    let text = r#"
        id = "own"
        family = "crossword"
        displayName = "Own"
        [params]
        maxValue = 100
        allowedOperators = ["+", "−", "·", ":"]
        operatorWeights = { "*" = 2 }
        gridRows = 10
        grid_columns = 10
        minEquations = 6
        maxEquations = 8
    "#;
    let cases = [
        (text.to_owned(), true),
        (text.replace("maxValue = 100", ""), false),
        (text.replace("gridRows = 10", "gridRows = 33"), false),
        (format!("{text}max_value = 100"), false),
    ];
    for (text, is_valid) in cases {
        assert_eq!(Profile::from_toml(&text, [""; 0]).is_ok(), is_valid, "{text}");
        assert_eq!(profile(&toml::from_str(&text).unwrap()).is_ok(), is_valid, "{text}");
    }
}
