using System;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Text;
using System.Text.RegularExpressions;

/// <summary>Calls a C# solution. Arguments: what it takes, what it gives, the class and its member.</summary>
static class TttDriver
{
    const int Offset = 16, Stepped = 1, Dry = 2, OutOfMemory = 251, BufferSize = 1 << 15;
    const BindingFlags Any =
        BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Instance | BindingFlags.Static;

    static readonly StreamWriter Answers = new StreamWriter(Open(4, FileAccess.Write), new UTF8Encoding(false), BufferSize);
    static Type ResultType;
    // The function's last result, and what a dry call invokes in place of a function or a method.
    static object Last;
    static readonly MethodInfo SkipFunction = new Func<object, object>(Skip).Method;
    static readonly MethodInfo SkipMethod = new Func<int, int, int, int>(Skip).Method;

    static object Skip(object argument) => Last;

    static int Skip(int a, int b, int c) => 0;

    static int Main(string[] arguments)
    {
        try
        {
            string takes = arguments[0], gives = arguments[1], name = arguments[3];
            ResultType = gives == "text" ? typeof(string) : gives == "integer" ? typeof(int)
                : gives == "boolean" ? typeof(bool) : typeof(Enum);
            Type owner = Assembly.GetExecutingAssembly().GetType(arguments[2], true);
            Serve(takes == "object" ? MethodCaller(owner, name) : FunctionCaller(owner, name, takes));
            return 0;
        }
        catch (Exception thrown)
        {
            Exception error = thrown is TargetInvocationException ? thrown.InnerException : thrown;
            string ours = @"\n +at .*(System\.Reflection|RuntimeMethodHandle|TttDriver|InvokeStub).*";
            Console.Error.WriteLine(Regex.Replace(error.ToString(), ours, ""));
            return error.GetBaseException() is OutOfMemoryException ? OutOfMemory : 1;
        }
    }

    // With no buffer: Mono's would wait for more of a pipe than has been sent.
    static Stream Open(int descriptor, FileAccess access) =>
        new FileStream("/dev/fd/" + descriptor, FileMode.Open, access, FileShare.ReadWrite, 1);

    static Func<string, string> MethodCaller(Type owner, string name)
    {
        MethodInfo method = owner.GetMethod(name, Any, null, new[] { typeof(int), typeof(int), typeof(int) }, null)
            ?? throw new MissingMethodException(owner.FullName, name);
        ConstructorInfo constructor = Constructor(owner, typeof(int)) ?? throw new MissingMethodException(owner.FullName, ".ctor");
        Answers.Write(SignatureFaults(constructor, method));
        return line => CallMethod(constructor, method, line);
    }

    // The argument goes to the method, in the type that it declares. For a property, it goes to the constructor.
    static Func<string, string> FunctionCaller(Type owner, string name, string takes)
    {
        foreach (Type type in takes == "texts" ? new[] { typeof(string[]) } : new[] { typeof(int[][]), typeof(int[,]) })
        {
            MethodInfo method = owner.GetMethod(name, Any, null, new[] { type }, null);
            ConstructorInfo constructor = method == null ? Constructor(owner, type) : Constructor(owner);
            if (method != null && (method.IsStatic || constructor != null))
            {
                Answers.Write(SignatureFaults(constructor, method));
                return line => Spelled(Last = (IsDry(line) ? SkipFunction : method).Invoke(constructor?.Invoke(null), Arguments(type, line)));
            }
            MemberInfo member = owner.GetMember(name, MemberTypes.Property | MemberTypes.Field, Any).FirstOrDefault();
            if (member != null && constructor != null)
            {
                return line => Spelled(Last = IsDry(line)
                    ? SkipFunction.Invoke(null, Arguments(type, line))
                    : ValueOf(member, constructor.Invoke(Arguments(type, line))));
            }
        }
        throw new MissingMethodException(owner.FullName, name);
    }

    static bool IsDry(string line) => line[0] - Offset == Dry;

    static ConstructorInfo Constructor(Type owner, params Type[] parameters) =>
        owner.GetConstructor(Any & ~BindingFlags.Static, null, parameters, null);

    static object ValueOf(MemberInfo member, object made) =>
        member is FieldInfo ? ((FieldInfo)member).GetValue(made) : ((PropertyInfo)member).GetValue(made);

    static void Serve(Func<string, string> answer)
    {
        StreamReader calls = new StreamReader(Open(3, FileAccess.Read), Encoding.GetEncoding("ISO-8859-1"), false, BufferSize);
        for (string line = ""; line != null; line = calls.ReadLine())
        {
            if (line.Length == 0)
            {
                Console.Out.Flush();
                Answers.Write('\n');
                Answers.Flush();
                continue;
            }
            Answers.Write(answer(line));
            Answers.Write('\n');
        }
    }

    // Words for what would stop the site's own code from calling the method.
    static string SignatureFaults(ConstructorInfo constructor, MethodInfo method)
    {
        bool isDynamic = method.ReturnParameter.GetCustomAttributesData().Any(tag => tag.AttributeType.Name == "DynamicAttribute");
        bool isWide = ResultType != typeof(Enum) && method.ReturnType != ResultType
            && method.ReturnType.IsAssignableFrom(ResultType) && !isDynamic;
        string[] faults =
        {
            method.IsPrivate || method.IsFamily ? "private" : null,
            constructor != null && (constructor.IsPrivate || constructor.IsFamily) ? "private_constructor" : null,
            isWide ? "wide_result" : null,
        };
        return string.Join(" ", faults.Where(fault => fault != null));
    }

    static object[] Arguments(Type type, string line) =>
        new[] { type == typeof(string[]) ? line.Substring(1).Split('\t') : type == typeof(int[][]) ? Numbers(line) : (object)Rectangle(Numbers(line)) };

    static int[,] Rectangle(int[][] rows)
    {
        int[,] cells = new int[rows.Length, rows[0].Length];
        for (int i = 0; i < cells.Length; i++)
        {
            int row = i / rows[0].Length, column = i % rows[0].Length;
            cells[row, column] = rows[row][column];
        }
        return cells;
    }

    static int[][] Numbers(string line)
    {
        int[][] rows = new int[(line.Length - 2) / (line[1] - Offset)][];
        for (int row = 0, at = 2; row < rows.Length; row++)
        {
            rows[row] = new int[line[1] - Offset];
            for (int column = 0; column < rows[row].Length; column++)
            {
                rows[row][column] = line[at++] - Offset;
            }
        }
        return rows;
    }

    // A result of the wrong type names its type, so that it cannot pass for right.
    static string Spelled(object result)
    {
        if (result == null)
        {
            return "null";
        }
        string text = result is bool ? result.ToString().ToLowerInvariant() : result.ToString();
        text = text.IndexOf('\n') < 0 ? text : text.Replace("\n", "\\n");
        return ResultType.IsInstanceOfType(result) ? text : text + " (" + result.GetType().Name + ")";
    }

    static string CallMethod(ConstructorInfo constructor, MethodInfo method, string line)
    {
        int pace = line[0] - Offset;
        object made = constructor.Invoke(new object[] { line[1] - Offset });
        for (int i = 2; i < line.Length; i += 3)
        {
            object[] arguments = { line[i] - Offset, line[i + 1] - Offset, line[i + 2] - Offset };
            object result = (pace == Dry ? SkipMethod : method).Invoke(made, arguments);
            if (!Equals(result, 0))
            {
                return Spelled(result);
            }
            Answers.Write('.');
            if (pace == Stepped)
            {
                Answers.Flush();
            }
        }
        return "";
    }
}
