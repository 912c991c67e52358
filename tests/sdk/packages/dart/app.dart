import 'dart:convert';

import 'package:turnpost/io.dart';
import 'package:turnpost/turnpost.dart';

// These would not compile if the SDK hid the language's own types.
final Match? match = RegExp('a').firstMatch('a');
final StringBuffer buffer = StringBuffer('a');

Future<void> main(List<String> arguments) async {
  final transport = IoTransport();
  final turnpost = Turnpost(arguments.first, transport: transport);
  void say(Object? value) => print(jsonEncode(value));
  await turnpost.startAsGuest();

  const options = StringOptions(type: StringOptionsType.quick, limit: Change(null));
  final GameMatch created = await turnpost.createMatch(
    NewMatch(game: 'string', seatCount: 2, bots: 1, seating: MatchSeating.joined, options: options),
  );
  const action = StringAdd(
    sign: StringSign.minus,
    at: StringSpot(inValue: 1),
    limit: Change(null),
  );
  final played = await turnpost.makeMove(created.id, NewMove(version: created.version, action: action));
  final view = played.match.view as StringView;
  say(played.match.options is StringOptions);
  say(view.options);
  say(view.board);
  say(view.last as StringAdd);
  say((view.board.shapes[1] as StringLine).ends[1].item2 + view.board.words.from);

  final legal = played.match.legalActions[1];
  final again = await turnpost.makeMove(created.id, NewMove(version: played.match.version, action: legal));
  say(again.moves.first.events.whereType<StringResult>().single.action);

  final twin = await turnpost.createMatch(NewMatch(game: '2048', seatCount: 2, bots: 1));
  say((twin.view as Game2048View).board.suit == Game2048Suit.blackSpadeSuit);

  final stored = await turnpost.setData('k', NewDataValue(valueValue: null), ifNoneMatch: '*');
  say(stored.valueValue);
  final list = NewDataValue(valueValue: [1, null]);
  say((await turnpost.setData('k', list, ifMatch: stored.etag)).valueValue);
  try {
    await turnpost.deleteData('k', ifMatch: stored.etag);
  } on Problem catch (problem) {
    say(problem.code);
  }
  transport.close();
}
