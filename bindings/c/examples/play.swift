// Plays a level of a pack to its end by hints, and prints their reasons.
//
//   swiftc play.swift -I OUT_DIR -L OUT_DIR -o play
//   ./play packs/samples/sudoku.jsonl.zst 3

import CPackgen
import Foundation

struct PackgenError: Error {
    let cause = String(cString: packgen_error_cause())
    let message = String(cString: packgen_error_message())
}

func checked<T>(_ result: T?) throws -> T {
    guard let result, packgen_error_cause() == nil else { throw PackgenError() }
    return result
}

func text(_ result: UnsafeMutablePointer<CChar>?) throws -> String {
    defer { packgen_text_free(result) }
    return String(cString: try checked(result))
}

func level(_ key: String, ofPack data: Data) throws -> String {
    let pack = try checked(packgen_pack_read([UInt8](data), data.count))
    defer { packgen_pack_free(pack) }
    return try text(packgen_pack_level(pack, key))
}

final class Game {
    private let handle: OpaquePointer

    init(level: String) throws { handle = try checked(packgen_game_new(level)) }
    deinit { packgen_game_free(handle) }

    var isWon: Bool { packgen_game_is_won(handle) }

    func hint() throws -> [String: Any] {
        let json = try text(packgen_game_hint(handle, "en"))
        return try JSONSerialization.jsonObject(with: Data(json.utf8)) as? [String: Any] ?? [:]
    }

    func play(_ move: Any) throws {
        let json = try JSONSerialization.data(withJSONObject: move)
        _ = try checked(packgen_game_play(handle, String(decoding: json, as: UTF8.self)))
    }
}

do {
    let data = try Data(contentsOf: URL(fileURLWithPath: CommandLine.arguments[1]))
    let game = try Game(level: level(CommandLine.arguments[2], ofPack: data))
    while case let hint = try game.hint(), let move = hint["move"] {
        print(hint["reason"] ?? "")
        try game.play(move)
    }
    print(game.isWon ? "won" : "stuck")
} catch {
    print(error)
    exit(1)
}
